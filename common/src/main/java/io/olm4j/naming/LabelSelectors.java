package io.olm4j.naming;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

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

    /** All that the selector asks for, with its {@code matchLabels} as terms too. */
    public static List<LabelSelectorRequirement> terms(LabelSelector selector) {
        List<LabelSelectorRequirement> terms = new ArrayList<>(selector.getMatchExpressions());
        new TreeMap<>(selector.getMatchLabels())
                .forEach((key, value) -> terms.add(new LabelSelectorRequirement(key, "In", List.of(value))));
        return terms;
    }

    public static Optional<String> fault(LabelSelector selector) {
        return terms(selector).stream().flatMap(term -> fault(term).stream()).findFirst();
    }

    /** An impossible label is a fault too, since its term would quietly match no object, or every one. */
    public static Optional<String> fault(LabelSelectorRequirement term) {
        String key = requireNonNullElse(term.getKey(), "");
        if (!LabelSyntax.KEY.matcher(key).matches()) {
            return Optional.of("a key is missing, or is none that a label can have");
        }
        if (!term.getValues().stream().allMatch(LabelSyntax.VALUE.asMatchPredicate())) {
            return Optional.of("a value of " + key + " is none that a label can have");
        }
        return operatorFault(term).map(fault -> "for the key " + key + ", " + fault);
    }

    private static Optional<String> operatorFault(LabelSelectorRequirement term) {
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
