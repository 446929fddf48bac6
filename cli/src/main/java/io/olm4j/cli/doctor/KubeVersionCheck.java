package io.olm4j.cli.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.cli.catalog.BundleContent;
import io.olm4j.cli.catalog.BundleLoader;
import io.olm4j.cli.catalog.OfferedPackage;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.Terminal;
import io.olm4j.cli.operator.SubscribedOperator;
import io.olm4j.controller.ApiException;
import io.olm4j.doctor.DoctorFinding;
import io.olm4j.doctor.FindingSubject;
import io.olm4j.json.JsonTrees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the operators that stand in the way of upgrading the cluster, and the first release of each that does not. */
record KubeVersionCheck(ClusterAccess cluster, KubeVersionFit fit, BundleLoader loader, Terminal terminal) {
    /** An empty namespace means all. */
    List<DoctorFinding> findings(String namespace) {
        List<Release> releases =
                cluster.ifReadable(() -> cluster.api().list(Kind.RELEASE, namespace, "")).orElse(List.of()).stream()
                        .map(release -> cluster.runtime().read(release, Release.class))
                        .toList();
        List<SubscribedOperator> operators = cluster.list(Kind.SUBSCRIPTION, namespace, Subscription.class).stream()
                .map(subscription -> new SubscribedOperator(cluster, subscription))
                .toList();
        List<DoctorFinding> findings = new ArrayList<>();
        for (ObjectNode csv : cluster.list(Kind.CSV, namespace)) {
            List<String> obstacles = fit.obstacles(manifestsOf(csv, releases));
            if (!obstacles.isEmpty()) {
                String remedy = operators.stream()
                        .filter(operator -> new Key(operator.namespace(), operator.installedCsv()).equals(Key.of(csv)))
                        .findFirst()
                        .map(operator -> remedy(operator, JsonTrees.text(csv, "/spec/version")))
                        .orElse("It has no Subscription, so ask its author for a release that fits");
                findings.add(DoctorFinding.of(
                        FindingSubject.of(Kind.CSV, csv),
                        "it is not made for Kubernetes 1." + fit.target().minor(),
                        remedy,
                        obstacles.toArray(String[]::new)));
            }
        }
        return findings;
    }

    /** The record has each object in the API version that its bundle used. Only roles need their content. */
    private List<JsonNode> manifestsOf(ObjectNode csv, List<Release> releases) {
        Stream<JsonNode> shipped = releases.stream()
                .filter(release ->
                        release.getMetadata().getNamespace().equals(Key.of(csv).namespace()))
                .flatMap(release -> release.spec().objects().stream())
                .filter(object -> object.csvs().contains(JsonTrees.name(csv)) && !object.derived())
                .map(ReleaseObject::id)
                .map(id -> id.hasType(Kind.ROLE) || id.hasType(Kind.CLUSTER_ROLE)
                        ? cluster.ifReadable(
                                        () -> cluster.api().get(id.type(), id.key()),
                                        id + ", so its rights are not checked")
                                .flatMap(role -> role)
                                .orElse(id.type().blank(id.key()))
                        : id.type().blank(id.key()));
        return Stream.concat(Stream.of(csv), shipped).toList();
    }

    private String remedy(SubscribedOperator operator, String version) {
        Optional<OfferedPackage> offer;
        try {
            offer = operator.offer();
        } catch (ApiException | CommandException e) {
            return "Upgrade it. Which release fits is not known: " + e.getMessage();
        }
        for (OfferedPackage.Entry entry :
                offer.map(found -> candidates(operator, version, found)).orElse(List.of())) {
            terminal.progress("Reading " + entry.name());
            BundleContent bundle = loader.load(operator.namespace(), offer.orElseThrow(), entry);
            if (bundle.gap().isPresent()) {
                return "Upgrade it. Whether " + entry.name() + " fits is not known: "
                        + bundle.gap().get();
            }
            if (fit.obstacles(bundle.manifests()).isEmpty()) {
                return "Upgrade to " + entry.name() + " in the channel " + entry.channel()
                        + ", the first release that fits";
            }
        }
        return "Ask its author, since no release in the catalog " + operator.catalog() + " fits";
    }

    /** Upwards through its own channel, and then through the others. */
    private static List<OfferedPackage.Entry> candidates(
            SubscribedOperator operator, String version, OfferedPackage offer) {
        Set<String> seen = new HashSet<>();
        Stream<OfferedPackage.Entry> others = offer.channels().stream()
                .flatMap(channel -> offer.entries(channel).reversed().stream())
                .filter(entry -> entry.isNewerThan(version));
        return Stream.concat(operator.newerThan(version, offer).reversed().stream(), others)
                .filter(entry -> seen.add(entry.name()))
                .toList();
    }
}
