package io.olm4j.summary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.ObjectId;
import io.olm4j.document.Printable;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Tells whoever approves a plan what its bundles add (+), remove (-) and change (~), most dangerous first. */
public final class PlanSummary {

    public static final String ANNOTATION = "olm4j.io/summary";

    /** An object's annotations may take 256 KiB together, and a character up to three bytes. */
    private static final int MOST_CHARACTERS = 64 * 1024;

    private final String namespace;
    private final BiFunction<Kind, Key, Optional<ObjectNode>> cluster;
    private final List<List<String>> sections = new ArrayList<>();
    private boolean gainsPermissions;

    /**
     * One bundle of the plan.
     *
     * @param replaces may be empty, or name a ClusterServiceVersion that was never installed
     * @param manifests without the CRDs that stay as they are
     */
    public record Bundle(
            String csv, String replaces, List<ObjectNode> manifests, List<ObjectId> recreated, List<ObjectId> pruned) {}

    /** {@code cluster} gives an object as it is now. */
    public PlanSummary(String namespace, BiFunction<Kind, Key, Optional<ObjectNode>> cluster) {
        this.namespace = namespace;
        this.cluster = cluster;
    }

    public void add(Bundle bundle) {
        JsonNode installed = existing(Kind.CSV, new Key(namespace, bundle.replaces()));
        ChangeLines changes = new ChangeLines();
        Permissions before = new Permissions().addCsv(installed);
        Permissions after = new Permissions();
        for (ObjectNode manifest : bundle.manifests()) {
            Key local = new Key(namespace, JsonTrees.name(manifest));
            Key global = Key.clusterScoped(JsonTrees.name(manifest));
            switch (JsonTrees.kind(manifest)) {
                case "ClusterServiceVersion" -> {
                    after.addCsv(manifest);
                    WorkloadChanges.add(installed, manifest, changes);
                    RegistrationChanges.add(installed, manifest, changes);
                }
                case "CustomResourceDefinition" -> CrdChanges.add(existing(Kind.CRD, global), manifest, changes);
                case "Role" -> addRole(before, managed(Kind.ROLE, local), after, manifest);
                case "ClusterRole" -> addRole(before, managed(Kind.CLUSTER_ROLE, global), after, manifest);
                case "RoleBinding" ->
                    changes.compare(
                            grants(managed(Kind.ROLE_BINDING, local)),
                            grants(manifest),
                            ChangeRisk.PERMISSION,
                            ChangeRisk.REDUCTION);
                case "ClusterRoleBinding" ->
                    changes.compare(
                            grants(managed(Kind.CLUSTER_ROLE_BINDING, global)),
                            grants(manifest),
                            ChangeRisk.PERMISSION,
                            ChangeRisk.REDUCTION);
                default -> {}
            }
        }
        if (!before.isComplete() || !after.isComplete()) {
            changes.add(ChangeRisk.NOT_COMPARED, "! Some rules are too large to compare, and are left out");
        }
        after.beyond(before).forEach(line -> changes.add(ChangeRisk.PERMISSION, "+ " + line));
        before.beyond(after).forEach(line -> changes.add(ChangeRisk.REDUCTION, "- " + line));
        bundle.recreated()
                .forEach(id -> changes.add(ChangeRisk.RECREATED, "~ " + id + " is deleted and created again"));
        bundle.pruned().forEach(id -> changes.add(ChangeRisk.PRUNED, "- " + id + " is pruned"));
        gainsPermissions |= changes.hasAny(
                ChangeRisk.NOT_COMPARED, ChangeRisk.POD_PRIVILEGE, ChangeRisk.INTERCEPTION, ChangeRisk.PERMISSION);
        List<String> lines = new ArrayList<>(changes.mostDangerousFirst());
        if (lines.isEmpty()) {
            lines.add("  No change to images, privileges, webhooks, APIServices, permissions or CRDs");
        }
        lines.addFirst(bundle.csv() + (installed.isMissingNode() ? " is new" : " replaces " + bundle.replaces()));
        sections.add(lines);
    }

    /** Whether an operator gets a right, a privilege on its node, or a way to see others' requests that it did not have. */
    public boolean gainsPermissions() {
        return gainsPermissions;
    }

    /** Each line is escaped, so that a name in a bundle cannot pose as further lines. */
    public String text() {
        return sections.stream().map(this::text).collect(Collectors.joining());
    }

    /** Each bundle has its share of the room, so that one's trifles cannot crowd out another's dangers. */
    private String text(List<String> lines) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            if (text.length() > MOST_CHARACTERS / sections.size()) {
                return text + "! " + (lines.size() - i) + " more lines are left out\n";
            }
            text.append(Printable.line(lines.get(i))).append('\n');
        }
        return text.toString();
    }

    private static void addRole(Permissions before, JsonNode old, Permissions after, JsonNode role) {
        String holder = JsonTrees.kind(role) + " " + JsonTrees.name(role);
        // The rules of an aggregated role are filled in by Kubernetes.
        if (!role.has("aggregationRule")) {
            before.add(holder, old.path("rules"));
            after.add(holder, role.path("rules"));
        }
    }

    static List<String> grants(JsonNode binding) {
        String prefix = "%s %s: %s %s for "
                .formatted(
                        JsonTrees.kind(binding),
                        JsonTrees.name(binding),
                        JsonTrees.text(binding, "/roleRef/kind"),
                        JsonTrees.text(binding, "/roleRef/name"));
        return binding.path("subjects")
                .valueStream()
                .map(subject -> prefix + JsonTrees.kind(subject) + " "
                        + new Key(JsonTrees.text(subject, "/namespace"), JsonTrees.text(subject, "/name")))
                .toList();
    }

    /** A bundle can name any role, and the summary must not show the content of one that is no operator's. */
    private JsonNode managed(Kind kind, Key key) {
        JsonNode object = existing(kind, key);
        return JsonTrees.label(object, Labels.MANAGED).equals("true") ? object : MissingNode.getInstance();
    }

    private JsonNode existing(Kind kind, Key key) {
        // The API server answers such a name with an error, which the plan will meet soon enough.
        boolean impossible = key.name().matches("(?s)\\.{0,2}|.*[/%].*");
        Optional<JsonNode> object =
                impossible ? Optional.empty() : cluster.apply(kind, key).map(JsonNode.class::cast);
        return object.orElse(MissingNode.getInstance());
    }
}
