package io.olm4j.cli.export;

import static io.olm4j.json.JsonTrees.object;
import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.CsvPhase;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.cli.catalog.NamespacePolicies;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.invocation.ExitCode;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.OutputFormat;
import io.olm4j.cli.operator.SubscribedOperator;
import io.olm4j.json.JsonTrees;
import io.olm4j.release.InstalledCsv;
import io.olm4j.resolution.Bundle;
import io.olm4j.resolution.Dependencies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** {@code export}. The order matters: nothing is resolved before its namespace, policy and dependencies are there. */
@Command(
        name = "export",
        description = "Print manifests that give another cluster the same operators, at the same versions.")
public final class ExportCommand implements Callable<Integer> {
    private final Invocation invocation;
    private final Map<Key, InstalledCsv> csvs = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    public ExportCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() {
        ClusterAccess cluster = invocation.cluster();
        String scope = invocation.scope();
        List<ObjectNode> subscriptions = cluster.list(Kind.SUBSCRIPTION, scope).stream()
                .filter(found -> !JsonTrees.isBeingDeleted(found))
                .toList();
        cluster.list(Kind.CSV, scope)
                .forEach(csv -> Stream.ofNullable(InstalledCsv.read(csv)).forEach(read -> csvs.put(Key.of(csv), read)));
        Set<String> homes = subscriptions.stream()
                .map(found -> Key.of(found).namespace())
                .collect(Collectors.toCollection(TreeSet::new));
        List<ObjectNode> groups = cluster.list(Kind.OPERATOR_GROUP, scope).stream()
                .filter(group -> homes.contains(Key.of(group).namespace()))
                .toList();
        List<ObjectNode> catalogs = subscriptions.stream()
                .map(found ->
                        new SubscribedOperator(cluster, cluster.runtime().read(found, Subscription.class)).catalog())
                .distinct()
                .sorted()
                .flatMap(key -> read(Kind.CATALOG_SOURCE, key).stream())
                .toList();

        List<ObjectNode> objects = new ArrayList<>();
        Stream.concat(
                        homes.stream(),
                        groups.stream().flatMap(group -> JsonTrees.texts(group.at("/status/namespaces")).stream()))
                .filter(name -> !name.isEmpty())
                .distinct()
                .map(Key::clusterScoped)
                .forEach(key -> objects.add(read(Kind.NAMESPACE, key).orElse(Kind.NAMESPACE.blank(key))));
        objects.addAll(policies(scope));
        objects.addAll(groups);
        objects.replaceAll(PortableObjects::of);
        dependenciesFirst(subscriptions).forEach(subscription -> objects.add(pinned(subscription)));
        catalogs.stream().flatMap(this::withConfigMap).map(PortableObjects::of).forEach(objects::add);

        invocation
                .terminal()
                .data(
                        invocation.format() == OutputFormat.JSON ? OutputFormat.JSON : OutputFormat.YAML,
                        ClusterAccess.asList(objects));
        warnOfWhatIsLeftOut(groups, catalogs);
        return ExitCode.DONE;
    }

    private List<ObjectNode> policies(String scope) {
        ClusterAccess cluster = invocation.cluster();
        return cluster.ifReadable(
                        () -> cluster.api().list(Kind.INSTALL_POLICY, "", ""), "InstallPolicies, so they are left out")
                .map(all -> scope.isEmpty() ? all : NamespacePolicies.of(cluster, scope))
                .orElse(List.of());
    }

    private Stream<ObjectNode> withConfigMap(ObjectNode catalog) {
        String name = text(catalog, "/spec/configMap");
        return Stream.concat(
                name.isEmpty()
                        ? Stream.empty()
                        : read(Kind.CONFIG_MAP, new Key(Key.of(catalog).namespace(), name)).stream(),
                Stream.of(catalog));
    }

    private ObjectNode pinned(ObjectNode subscription) {
        Optional<InstalledCsv> running = running(subscription);
        if (running.isEmpty()) {
            warnings.add("the Subscription " + Key.of(subscription) + " has nothing installed, so it is not pinned");
        }
        return running.map(csv -> PortableObjects.pinned(subscription, csv))
                .orElseGet(() -> PortableObjects.of(subscription));
    }

    /** While an upgrade is under way or has failed, the version that it replaces is still the one that works. */
    private Optional<InstalledCsv> running(ObjectNode subscription) {
        String namespace = Key.of(subscription).namespace();
        return Optional.ofNullable(csvs.get(new Key(namespace, text(subscription, "/status/installedCSV"))))
                .map(csv -> csv.phase() == CsvPhase.SUCCEEDED
                        ? csv
                        : csvs.getOrDefault(new Key(namespace, csv.replaces()), csv));
    }

    private List<ObjectNode> dependenciesFirst(List<ObjectNode> subscriptions) {
        Map<Key, Bundle> bundles = new HashMap<>();
        subscriptions.forEach(subscription -> running(subscription)
                .ifPresent(csv -> bundles.put(
                        Key.of(subscription),
                        csv.asBundle(Key.of(subscription).namespace(), text(subscription, "/spec/name")))));
        List<ObjectNode> left = new ArrayList<>(subscriptions);
        List<ObjectNode> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            ObjectNode next = left.stream()
                    .filter(candidate -> Stream.ofNullable(bundles.get(Key.of(candidate)))
                            .noneMatch(dependant -> bundles.values().stream()
                                    .anyMatch(provider -> Dependencies.needs(dependant, provider, List.of()))))
                    .findFirst()
                    .orElse(left.getFirst());
            left.remove(next);
            bundles.remove(Key.of(next));
            ordered.add(next);
        }
        return ordered;
    }

    private Optional<ObjectNode> read(Kind kind, Key key) {
        Optional<ObjectNode> found = invocation
                .cluster()
                .ifReadable(() -> invocation.cluster().api().get(kind, key))
                .flatMap(object -> object);
        if (found.isEmpty()) {
            warnings.add("the " + kind.name() + " " + key + " does not exist, or you may not read it");
        }
        return found;
    }

    private void warnOfWhatIsLeftOut(List<ObjectNode> groups, List<ObjectNode> catalogs) {
        catalogs.forEach(catalog -> catalog.at("/spec/secrets")
                .forEach(secret -> warnings.add("the Secret %s, which a catalog needs, is not exported"
                        .formatted(new Key(Key.of(catalog).namespace(), secret.asText())))));
        groups.stream()
                .filter(group -> !text(group, "/spec/serviceAccountName").isEmpty())
                .forEach(group -> warnings.add("the ServiceAccount %s and its roles are not exported"
                        .formatted(new Key(Key.of(group).namespace(), text(group, "/spec/serviceAccountName")))));
        warnings.forEach(invocation.terminal()::warn);
    }
}
