package io.olm4j.catalogoperator.installplan.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.controller.Key;
import io.olm4j.controller.Kind;
import io.olm4j.document.Printable;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Tells whoever approves a plan which permissions and CRD versions its bundles add (+) and remove (-). */
public final class PlanSummary {

    public static final String ANNOTATION = "olm4j.io/summary";

    /** An object's annotations may take 256 KiB together, and a character up to three bytes. */
    private static final int MOST_CHARACTERS = 64 * 1024;

    private final String namespace;
    private final BiFunction<Kind, Key, Optional<ObjectNode>> cluster;
    private final List<String> lines = new ArrayList<>();

    /** {@code cluster} gives an object as it is now. */
    public PlanSummary(String namespace, BiFunction<Kind, Key, Optional<ObjectNode>> cluster) {
        this.namespace = namespace;
        this.cluster = cluster;
    }

    /** Adds a bundle. {@code replaces} may be empty, or name a ClusterServiceVersion that was never installed. */
    public void add(String csvName, String replaces, List<ObjectNode> manifests) {
        JsonNode installed = existing(Kind.CSV, new Key(namespace, replaces));
        lines.add(csvName + (installed.isMissingNode() ? " is new" : " replaces " + replaces));
        int start = lines.size();
        Permissions before = new Permissions().addCsv(installed);
        Permissions after = new Permissions();
        for (ObjectNode manifest : manifests) {
            Key local = new Key(namespace, JsonTrees.name(manifest));
            Key global = Key.clusterScoped(JsonTrees.name(manifest));
            switch (JsonTrees.kind(manifest)) {
                case "ClusterServiceVersion" -> after.addCsv(manifest);
                case "CustomResourceDefinition" -> compare(versions(existing(Kind.CRD, global)), versions(manifest));
                case "Role" -> addRole(before, managed(Kind.ROLE, local), after, manifest);
                case "ClusterRole" -> addRole(before, managed(Kind.CLUSTER_ROLE, global), after, manifest);
                case "RoleBinding" -> compare(grants(managed(Kind.ROLE_BINDING, local)), grants(manifest));
                case "ClusterRoleBinding" ->
                    compare(grants(managed(Kind.CLUSTER_ROLE_BINDING, global)), grants(manifest));
                default -> {}
            }
        }
        if (!before.isComplete() || !after.isComplete()) {
            lines.add("! Some rules are too large to compare, and are left out");
        }
        after.beyond(before).forEach(line -> lines.add("+ " + line));
        before.beyond(after).forEach(line -> lines.add("- " + line));
        if (lines.size() == start) {
            lines.add("  No change to permissions or CRD versions");
        }
    }

    /** Each line is escaped, so that a name in a bundle cannot pose as further lines. */
    public String text() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            if (text.length() > MOST_CHARACTERS) {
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

    private void compare(List<String> before, List<String> after) {
        after.stream().filter(line -> !before.contains(line)).forEach(line -> lines.add("+ " + line));
        before.stream().filter(line -> !after.contains(line)).forEach(line -> lines.add("- " + line));
    }

    private static List<String> versions(JsonNode crd) {
        String prefix = "CRD " + JsonTrees.name(crd) + ": ";
        return crd.at("/spec/versions")
                .valueStream()
                .flatMap(version -> Stream.of("served", "storage")
                        .filter(use -> version.path(use).asBoolean())
                        .map(use -> prefix + use + " version " + JsonTrees.text(version, "/name")))
                .toList();
    }

    private static List<String> grants(JsonNode binding) {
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
