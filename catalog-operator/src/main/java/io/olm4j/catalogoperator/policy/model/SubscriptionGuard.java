package io.olm4j.catalogoperator.policy.model;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.olm4j.api.OlmApi;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Names;
import io.olm4j.policy.Allowance;
import io.olm4j.policy.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/**
 * The ValidatingAdmissionPolicy that keeps a namespace's editors from using an operator's cluster-wide rights. Admission
 * can read no other object, so the groups and policies are written into its expressions.
 *
 * @param limited the namespaces whose OperatorGroup names a ServiceAccount
 */
public record SubscriptionGuard(List<String> limited, List<Policy> policies) {

    /** An expression may have 100,000 characters. */
    private static final int NAMES_IN_A_LIST = 1000;

    private static final String CHANGES_WHAT_RUNS = """
            oldObject == null || object.spec != oldObject.spec || [[object, oldObject], [oldObject, object]].exists(pair,
              has(pair[0].metadata.annotations) && pair[0].metadata.annotations.exists(key, key.startsWith('olm4j.io/') &&
                !(has(pair[1].metadata.annotations) && key in pair[1].metadata.annotations &&
                  pair[1].metadata.annotations[key] == pair[0].metadata.annotations[key])))""";

    /** Who may create a ClusterServiceVersion can already have any right. */
    private static final String IS_NO_ADMINISTRATOR = """
            !authorizer.group('operators.coreos.com').resource('clusterserviceversions')
              .namespace(request.namespace).check('create').allowed()""";

    private static final String REMEDY = "An operator gets rights that you do not have, so a cluster administrator must"
            + " make this change, or name a ServiceAccount in this namespace's OperatorGroup (spec.serviceAccountName),"
            + " or allow the package and its catalog in every InstallPolicy with an allow list for this namespace, of which there must be one.";

    public ObjectNode policySpec() {
        List<ObjectNode> variables = new ArrayList<>();
        List<String> ways = new ArrayList<>();
        limited.stream()
                .gather(Gatherers.windowFixed(NAMES_IN_A_LIST))
                .forEach(names -> ways.add(define(variables, "request.namespace in " + JsonTrees.array(names))));
        List<String> selections = new ArrayList<>();
        List<String> consents = new ArrayList<>();
        for (Policy policy : policies) {
            if (policy.allow() != null) {
                String selects = define(variables, selects(policy));
                selections.add(selects);
                consents.add("!" + selects + " || "
                        + define(variables, allows(policy.faults().isEmpty() ? policy.allow() : List.of())));
            }
        }
        ways.add(all(Stream.concat(Stream.of(any(selections.stream())), consents.stream())));
        ObjectNode subscriptions = object(
                "apiGroups",
                List.of(OlmApi.GROUP),
                "apiVersions",
                List.of("*"),
                "resources",
                List.of("subscriptions"),
                "operations",
                List.of("CREATE", "UPDATE"));
        return object(
                "failurePolicy", "Fail",
                "matchConstraints", object("resourceRules", List.of(subscriptions)),
                "matchConditions",
                        List.of(
                                object("name", "changes-what-runs", "expression", CHANGES_WHAT_RUNS),
                                object("name", "is-no-administrator", "expression", IS_NO_ADMINISTRATOR)),
                "variables", variables.isEmpty() ? null : variables,
                "validations",
                        List.of(object("expression", any(ways.stream()), "reason", "Forbidden", "message", REMEDY)));
    }

    public static ObjectNode bindingSpec() {
        return object("policyName", Names.SUBSCRIPTION_GUARD, "validationActions", List.of("Deny"));
    }

    private static String define(List<ObjectNode> variables, String expression) {
        String name = "v" + variables.size();
        variables.add(object("name", name, "expression", expression));
        return "variables." + name;
    }

    private static String selects(Policy policy) {
        return all(policy.selector().getMatchExpressions().stream().map(term -> {
            String key = quoted(term.getKey());
            String present = key + " in namespaceObject.metadata.labels";
            String among = present + " && namespaceObject.metadata.labels[" + key + "] in "
                    + JsonTrees.array(term.getValues());
            return switch (term.getOperator()) {
                case "In" -> among;
                case "NotIn" -> "!(" + among + ")";
                case "Exists" -> present;
                default -> "!(" + present + ")";
            };
        }));
    }

    /** The old object too, or an editor could turn an administrator's Subscription into one of their own. */
    private static String allows(List<Allowance> entries) {
        String catalog =
                "(s.spec.sourceNamespace == '' ? request.namespace : s.spec.sourceNamespace) + '/' + s.spec.source";
        String matches = any(entries.stream()
                .map(entry -> all(Stream.of(
                        entry.packageName().isEmpty() ? "true" : "s.spec.name == " + quoted(entry.packageName()),
                        entry.catalog().isEmpty() ? "true" : "c == " + quoted(entry.catalog())))));
        return "[object, oldObject].all(s, s == null || [" + catalog + "].all(c, " + matches + "))";
    }

    private static String any(Stream<String> terms) {
        return joined(terms, " || ", "false");
    }

    private static String all(Stream<String> terms) {
        return joined(terms, " && ", "true");
    }

    private static String joined(Stream<String> terms, String operator, String ofNone) {
        String text = terms.map(term -> "(" + term + ")").collect(Collectors.joining(operator));
        return text.isEmpty() ? ofNone : text;
    }

    /** A JSON string is a CEL string too. */
    private static String quoted(String text) {
        return TextNode.valueOf(text).toString();
    }
}
