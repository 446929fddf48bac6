package io.olm4j.catalogoperator.release;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.testing.MadeUpBundle.bundle;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.controller.ApiException;
import io.olm4j.json.JsonTrees;
import io.olm4j.testing.MadeUpBundle;
import io.quarkus.test.junit.QuarkusTest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random installs, upgrades, edits, deletions and uninstalls, in two namespaces, of two operators that share a CRD and
 * several names. After each, everything that a user has written and not deleted is still there.
 */
@QuarkusTest
class NothingIsLostTest extends TwoSites {
    private static final int ACTIONS = Integer.getInteger("sequences.length", 45);
    private static final List<String> PACKAGES = List.of("red", "blue");
    private static final List<String> FIELDS = List.of("first", "second", "third");
    private static final int VERSIONS = 3;

    private record Place(Site site, Kind kind, String name) {
        JsonNode get() {
            return site.get(kind, name);
        }
    }

    /** The values that users wrote, by their object and JSON pointer. */
    private final Map<Place, Map<String, JsonNode>> written = new LinkedHashMap<>();

    /** The objects that users made, as they last left them. */
    private final Map<Place, JsonNode> made = new LinkedHashMap<>();

    private final List<String> history = new ArrayList<>();
    private Random random;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("sequences.count", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noUsersObjectOrValueIsEverLost(long seed) {
        random = new Random(seed);
        MadeUpBundle[] bundles = PACKAGES.stream()
                .flatMap(name -> IntStream.rangeClosed(1, VERSIONS).mapToObj(version -> randomBundle(name, version)))
                .toArray(MadeUpBundle[]::new);
        List<Site> sites = List.of(here.offer(bundles), there.offer(bundles));

        for (int i = 0; i < ACTIONS; i++) {
            Site site = pick(sites);
            switch (random.nextInt(10)) {
                case 0, 1, 2 -> installOrUpgrade(site, pick(PACKAGES));
                case 3, 4, 5 -> write(pick(places(site)));
                case 6 -> writeWidget(site);
                case 7 -> delete(pick(places(site)));
                case 8 -> deleteCsv(site, pick(PACKAGES));
                default -> uninstall(site, pick(PACKAGES));
            }
            assertNothingLost();
        }
        sites.forEach(site -> PACKAGES.forEach(name -> uninstall(site, name)));
        // What the garbage collector would take, it has not taken yet.
        written.keySet()
                .forEach(place -> eventually(() -> assertThat(place.get().at("/metadata/ownerReferences"))
                        .as("%s", history)
                        .isEmpty()));
        assertNothingLost();
        assertThat(history).anyMatch(action -> action.contains("runs")).anyMatch(action -> action.contains("edits"));
    }

    private List<Place> places(Site site) {
        return List.of(
                new Place(site, Kind.SECRET, "login"),
                new Place(site, Kind.CONFIG_MAP, "settings"),
                new Place(site, Kind.SERVICE_ACCOUNT, "operator"),
                new Place(site, Kind.SERVICE, "web"),
                new Place(here, Kind.CLUSTER_ROLE, unique));
    }

    /** Contents are drawn from few, so that some are equal between the operators and some are not. */
    private MadeUpBundle randomBundle(String packageName, int version) {
        MadeUpBundle bundle = bundle(packageName, version + ".0.0").replaces((version - 1) + ".0.0");
        bundle.ships(crd(FIELDS.stream().filter(_ -> random.nextInt(4) > 0).toArray(String[]::new)));
        Map<Kind, List<String>> contents = Map.of(
                Kind.SECRET, List.of("{}", "stringData: {first: shipped}"),
                Kind.CONFIG_MAP, List.of("data: {first: a, second: a}", "data: {first: b, third: b}"),
                Kind.SERVICE_ACCOUNT, List.of("metadata: {annotations: {first: shipped}}"),
                Kind.SERVICE,
                        List.of("spec: {ports: [{port: 80}]}", "spec: {ports: [{port: 80}], selector: {app: web}}"),
                Kind.CLUSTER_ROLE, List.of("rules: [" + READ_PODS + "]", "rules: [" + READ_NODES + "]"));
        for (Place place : places(here)) {
            List<String> choices = requireNonNull(contents.get(place.kind()));
            if (random.nextInt(4) > 0) {
                bundle.ships(
                        place.kind(), place.name(), random.nextInt(4) > 0 ? choices.getFirst() : choices.getLast());
            }
        }
        return bundle;
    }

    private void installOrUpgrade(Site site, String packageName) {
        int next = Math.min(
                VERSIONS,
                installed(site, packageName).map(version -> version + 1).orElseGet(() -> 1 + random.nextInt(2)));
        settle(site.subscribe(packageName, next + ".0.0"), packageName, next);
    }

    /** A plan that is held goes away again, so that it does not run by itself in the middle of a later action. */
    private void settle(Site site, String packageName, int version) {
        String wanted = version + ".0.0";
        eventually(() -> assertThat(site.isWritten(packageName, wanted) || isHeld(site, packageName + ".v" + wanted))
                .as("%s%n%s", history, site.get(Kind.SUBSCRIPTION, packageName).path("status"))
                .isTrue());
        if (site.isWritten(packageName, wanted)) {
            note(site, "runs " + packageName + " " + wanted);
            site.run(packageName, wanted);
        } else {
            note(site, "is refused " + packageName + " " + wanted);
            site.delete(Kind.SUBSCRIPTION, packageName);
            site.tenant.list(Kind.INSTALL_PLAN).stream()
                    .filter(plan -> !JsonTrees.text(plan, "/status/phase").equals("Complete"))
                    .forEach(plan -> site.delete(Kind.INSTALL_PLAN, JsonTrees.name(plan)));
        }
    }

    private static boolean isHeld(Site site, String csv) {
        return site.tenant.list(Kind.INSTALL_PLAN).stream()
                .anyMatch(plan -> JsonTrees.text(plan, "/spec/clusterServiceVersionNames/0")
                                .equals(csv)
                        && Set.of("OwnershipConflict", "DataLoss")
                                .contains(JsonTrees.text(plan, "/status/conditions/0/reason")));
    }

    private void deleteCsv(Site site, String packageName) {
        installed(site, packageName).ifPresent(version -> {
            note(site, "deletes the CSV of " + packageName);
            site.delete(Kind.CSV, packageName + ".v" + version + ".0.0");
            if (!site.get(Kind.SUBSCRIPTION, packageName).isMissingNode()) {
                settle(site, packageName, version);
            }
        });
    }

    private void uninstall(Site site, String packageName) {
        if (site.get(Kind.SUBSCRIPTION, packageName).isMissingNode()) {
            deleteCsv(site, packageName);
        } else {
            note(site, "uninstalls " + packageName);
            site.uninstall(packageName);
        }
    }

    /** Edits the object, or else makes one of its name. Repair or pruning may get there first. */
    private void write(Place place) {
        Site site = place.site();
        String field = pick(FIELDS);
        String value = "mine" + history.size();
        JsonNode live = place.get();
        ObjectNode change = object(
                "metadata",
                object("resourceVersion", live.at("/metadata/resourceVersion").textValue()));
        String pointer = switch (place.kind().name()) {
            case "Secret", "ConfigMap" -> "/data/" + field;
            case "ClusterRole" -> "/rules";
            default -> "/metadata/annotations/" + field;
        };
        JsonNode item = object("apiGroups", List.of(""), "resources", List.of(value), "verbs", List.of("get"));
        if (pointer.equals("/rules")) {
            change.putArray("rules")
                    .addAll(live.path("rules").valueStream().toList())
                    .add(item);
        } else {
            item = change.textNode(Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
            change.withObject(pointer.substring(0, pointer.lastIndexOf('/'))).set(field, item);
        }
        try {
            if (live.isMissingNode()) {
                if (place.kind().equals(Kind.SERVICE)) {
                    change.withArray("/spec/ports").add(object("port", 80));
                }
                made.put(place, site.create(place.kind(), place.name(), "%s", change));
            } else {
                JsonNode edited = site.patch(place.kind(), place.name(), "%s", change);
                made.computeIfPresent(place, (_, _) -> edited);
            }
            note(
                    site,
                    (live.isMissingNode() ? "makes " : "edits ") + place.kind().name() + pointer);
            written.computeIfAbsent(place, _ -> new TreeMap<>())
                    .put(pointer.equals("/rules") ? "/rules/" + value : pointer, item);
        } catch (ApiException e) {
            assertThat(e.isConflict() || e.isNotFound()).as(e.getMessage()).isTrue();
        }
    }

    private void writeWidget(Site site) {
        if (!crdFields().isEmpty()) {
            String field = pick(crdFields());
            Place place = new Place(site, widgets, "widget" + history.size());
            createWidget(site, place.name(), "{" + field + ": mine}");
            note(site, "sets " + field + " in a Widget");
            written.put(place, Map.of("/spec/" + field, object().textNode("mine")));
        }
    }

    private void delete(Place place) {
        note(place.site(), "deletes " + place.kind().name());
        place.site().delete(place.kind(), place.name());
        written.remove(place);
        made.remove(place);
    }

    private void assertNothingLost() {
        made.forEach(
                (place, object) -> assertThat(place.get()).as("%s", history).isEqualTo(object));
        written.forEach((place, values) -> {
            JsonNode live = place.get();
            values.forEach((pointer, value) -> assertThat(
                            pointer.startsWith("/rules")
                                    ? live.path("rules").valueStream()
                                    : Stream.of(live.at(pointer)))
                    .as("%s%s after %s", place.kind().name(), pointer, history)
                    .contains(value));
        });
    }

    private static Optional<Integer> installed(Site site, String packageName) {
        return site.tenant.list(Kind.CSV).stream()
                .filter(csv -> JsonTrees.name(csv).startsWith(packageName))
                .map(csv ->
                        Integer.parseInt(JsonTrees.text(csv, "/spec/version").substring(0, 1)))
                .findFirst();
    }

    private void note(Site site, String action) {
        history.add((site.equals(here) ? "here " : "there ") + action);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
