package io.olm4j.olmoperator.operatorgroup.membership;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorBuilder;
import io.olm4j.api.Key;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.operatorgroup.OperatorGroupSpec;
import io.olm4j.api.operatorgroup.OperatorGroupStatus;
import io.olm4j.csv.Csv;
import io.olm4j.naming.Annotations;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;

/** An OperatorGroup, with its targets and provided APIs as they were last recorded on it. */
public record ResolvedGroup(
        Key key,
        String uid,
        OperatorGroupSpec spec,
        OperatorGroupStatus status,
        TargetNamespaces targets,
        SortedSet<String> providedApis) {
    public static final String TARGET_LABEL_PREFIX = "olm.operatorgroup.uid/";
    public static final List<String> MEMBER_ANNOTATIONS =
            List.of(Csv.GROUP, Annotations.OPERATOR_NAMESPACE, Csv.TARGETS);

    public static ResolvedGroup of(OperatorGroup group) {
        var metadata = group.getMetadata();
        return new ResolvedGroup(
                new Key(metadata.getNamespace(), metadata.getName()),
                metadata.getUid(),
                group.spec(),
                group.status(),
                TargetNamespaces.of(group.status().namespaces()),
                ProvidedApis.parse(metadata.getAnnotations().getOrDefault(ProvidedApis.ANNOTATION, "")));
    }

    public String namespace() {
        return key.namespace();
    }

    /** False until the status is first written. Only then do empty targets mean that there are none. */
    public boolean hasStatus() {
        return status.lastUpdated() != null;
    }

    public boolean isStatic() {
        return Boolean.TRUE.equals(spec.staticProvidedAPIs());
    }

    /** The account whose rights limit what is done for the group's operators. */
    public Optional<Key> account() {
        return Optional.ofNullable(spec.serviceAccountName())
                .filter(name -> !name.isEmpty())
                .map(name -> new Key(namespace(), name));
    }

    public Map<String, String> memberAnnotations() {
        return Map.of(
                Csv.GROUP,
                key.name(),
                Annotations.OPERATOR_NAMESPACE,
                namespace(),
                Csv.TARGETS,
                String.join(",", targets.names()));
    }

    /** The label key that marks the targets, unless the group is global. */
    public String targetLabel() {
        return TARGET_LABEL_PREFIX + uid;
    }

    /** Selects the targets, for the admission webhooks of members. */
    public LabelSelector namespaceSelector() {
        if (!spec.targetNamespaces().isEmpty()) {
            return new LabelSelectorBuilder()
                    .addToMatchLabels(targetLabel(), "")
                    .build();
        }
        return Objects.requireNonNullElseGet(spec.selector(), LabelSelector::new);
    }

    /** Whether the two share a namespace, counting each group's own among its targets. */
    public boolean overlaps(ResolvedGroup other) {
        return namespace().equals(other.namespace())
                || targets.includes(other.namespace())
                || other.targets.includes(namespace())
                || !Collections.disjoint(targets.names(), other.targets.names());
    }

    public boolean differsOnlyInApis(ResolvedGroup other) {
        return other.equals(new ResolvedGroup(key, uid, spec, status, targets, other.providedApis));
    }

    /** The APIs that just one of the two lists. */
    public List<String> apisNotSharedWith(ResolvedGroup other) {
        return Stream.concat(providedApis.stream(), other.providedApis.stream())
                .filter(api -> providedApis.contains(api) != other.providedApis.contains(api))
                .toList();
    }

    public ResolvedGroup withStatus(OperatorGroupStatus next) {
        return new ResolvedGroup(key, uid, spec, next, TargetNamespaces.of(next.namespaces()), providedApis);
    }
}
