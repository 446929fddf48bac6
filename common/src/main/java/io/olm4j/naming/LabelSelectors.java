package io.olm4j.naming;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import java.util.Map;
import java.util.Optional;

/** Kubernetes' label selectors. */
public final class LabelSelectors {

    private LabelSelectors() {}

    public static boolean isEmpty(LabelSelector selector) {
        return selector.getMatchLabels().isEmpty()
                && selector.getMatchExpressions().isEmpty();
    }

    public static boolean matches(LabelSelector selector, Map<String, String> labels) {
        return labels.entrySet().containsAll(selector.getMatchLabels().entrySet())
                && selector.getMatchExpressions().stream().allMatch(term -> holds(term, labels));
    }

    public static Optional<String> fault(LabelSelector selector) {
        return selector.getMatchExpressions().stream()
                .flatMap(
                        term -> fault(term).map(fault -> "spec.selector, key " + term.getKey() + ": " + fault).stream())
                .findFirst();
    }

    /** A term that names an impossible label would quietly match no object, or every one. */
    public static Optional<String> syntaxFault(LabelSelectorRequirement term) {
        if (!LabelSyntax.KEY.matcher(requireNonNullElse(term.getKey(), "")).matches()) {
            return Optional.of("a key is missing, or is none that a label can have");
        }
        return term.getValues().stream().allMatch(LabelSyntax.VALUE.asMatchPredicate())
                ? Optional.empty()
                : Optional.of("a value of " + term.getKey() + " is none that a label can have");
    }

    public static Optional<String> fault(LabelSelectorRequirement term) {
        boolean hasValues = !term.getValues().isEmpty();
        String operator = term.getOperator();
        return switch (operator) {
            case "In", "NotIn" -> hasValues ? Optional.empty() : Optional.of(operator + " needs values");
            case "Exists", "DoesNotExist" -> hasValues ? Optional.of(operator + " takes no values") : Optional.empty();
            case null, default -> Optional.of("the operator must be In, NotIn, Exists or DoesNotExist");
        };
    }

    private static boolean holds(LabelSelectorRequirement term, Map<String, String> labels) {
        String value = labels.get(term.getKey());
        return switch (term.getOperator()) {
            case "In" -> value != null && term.getValues().contains(value);
            case "NotIn" -> value == null || !term.getValues().contains(value);
            case "Exists" -> value != null;
            case "DoesNotExist" -> value == null;
            case null, default -> false;
        };
    }
}
