package io.olm4j.csv;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import java.util.List;
import java.util.stream.Stream;

/** The rules for replacing one definition of a CRD by another. */
public record CrdUpgrade(JsonNode current, JsonNode next) {
    public static boolean convertsByWebhook(JsonNode crd) {
        return JsonTrees.text(crd, "/spec/conversion/strategy").equals("Webhook");
    }

    public static List<String> served(JsonNode crd) {
        return PendingVersions.versions(crd, PendingVersions.SERVED);
    }

    public static JsonNode schema(JsonNode crd, String version) {
        return version(crd, version).at("/schema/openAPIV3Schema");
    }

    /** The versions in which resources may be stored, but which the next definition drops. */
    public List<String> lostVersions() {
        return current.at("/status/storedVersions")
                .valueStream()
                .map(JsonNode::asText)
                .filter(name -> version(next, name).isMissingNode())
                .toList();
    }

    /** The versions that both serve, and whose schema changes. */
    public List<String> changedVersions() {
        return served(current).stream()
                .filter(name ->
                        served(next).contains(name) && !schema(current, name).equals(schema(next, name)))
                .toList();
    }

    /**
     * The next schemas that will prune the resources which are read in a version today. Without a webhook to convert
     * them, those of the stored version are pruned by whichever version is stored next, too.
     */
    public List<JsonNode> pruningSchemas(String version, boolean converted) {
        boolean stored = versions(current, "storage")
                .filter(served(current)::contains)
                .findFirst()
                .or(() -> served(current).stream().findFirst())
                .filter(version::equals)
                .isPresent();
        Stream<String> nextStored = stored && !converted ? versions(next, "storage") : Stream.empty();
        return Stream.concat(
                        Stream.of(version).filter(name -> !version(next, name).isMissingNode()), nextStored)
                .distinct()
                .map(name -> schema(next, name))
                .filter(schema -> !schema.equals(schema(current, version)))
                .toList();
    }

    private static Stream<String> versions(JsonNode crd, String use) {
        return PendingVersions.versions(crd, use).stream();
    }

    private static JsonNode version(JsonNode crd, String name) {
        return JsonTrees.find(crd.at("/spec/versions"), "name", name);
    }
}
