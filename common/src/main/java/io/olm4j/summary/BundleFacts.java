package io.olm4j.summary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.olm4j.api.Kind;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.stream.Stream;

/** What one bundle runs and may do, in the words of a {@link PlanSummary}. */
public record BundleFacts(
        List<String> permissions, List<String> privileges, List<String> registrations, SortedSet<String> images) {
    public static BundleFacts of(List<? extends JsonNode> manifests) {
        JsonNode csv = manifests.stream()
                .filter(manifest -> JsonTrees.kind(manifest).equals(Kind.CSV.name()))
                .<JsonNode>map(found -> found)
                .findFirst()
                .orElse(MissingNode.getInstance());
        Permissions rights = new Permissions().addCsv(csv);
        List<String> grants = new ArrayList<>();
        for (JsonNode manifest : manifests) {
            switch (JsonTrees.kind(manifest)) {
                case "Role", "ClusterRole" ->
                    rights.add(JsonTrees.kind(manifest) + " " + JsonTrees.name(manifest), manifest.path("rules"));
                case "RoleBinding", "ClusterRoleBinding" -> grants.addAll(PlanSummary.grants(manifest));
                default -> {}
            }
        }
        if (!rights.isComplete()) {
            grants.add("Some rules are too large to list, and are left out");
        }
        return new BundleFacts(
                Stream.concat(rights.beyond(new Permissions()), grants.stream()).toList(),
                WorkloadChanges.privileges(csv),
                RegistrationChanges.facts(csv),
                WorkloadChanges.allImages(csv));
    }
}
