package io.olm4j.olmoperator.csv;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.csv.Csv;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.model.ReleaseView;
import io.olm4j.olmoperator.csv.objects.DesiredCsvObjects.Surplus;
import io.olm4j.rbac.Binding;
import io.olm4j.rbac.Role;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The cluster-scoped objects that a plan or a person supplies for an operator, known by their owner labels. They may
 * come before their ClusterServiceVersion, and we could not make them again, so a missing owner is waited for.
 */
@Singleton
final class SuppliedClusterObjects {

    static final Duration GRACE = Duration.ofMinutes(10);

    private final Cache<Csv> csvs;
    private final Cache<Meta> priorityClasses;
    private final Cache<ReleaseView>.Index<String> releasesByPriorityClass;
    private final List<Function<Key, Stream<Surplus>>> finders = new ArrayList<>();
    private final Map<Meta, Instant> expiries = new ConcurrentHashMap<>();

    SuppliedClusterObjects(ControllerRuntime cluster, Caches caches) {
        csvs = caches.csvs();
        releasesByPriorityClass = caches.releases().index(ReleaseView::priorityClasses);
        priorityClasses = cluster.watch(Kind.PRIORITY_CLASS)
                .withLabel(Labels.OWNER)
                .metadataOnly()
                .as(Meta::of);
        follow(caches.clusterRoleBindings(), Binding::meta);
        follow(caches.clusterRoles(), Role::meta);
        follow(priorityClasses, Function.identity());
        csvs.onChange((key, _, after) -> {
            if (after == null) {
                labelledFor(key).forEach(supply -> expiries.put(supply.meta(), Instant.EPOCH));
            }
        });
    }

    Cache<Meta> priorityClasses() {
        return priorityClasses;
    }

    List<Surplus> of(Key csv) {
        return labelledFor(csv)
                .filter(supply ->
                        !supply.meta().hasOtherOwner() && !isRecorded(supply) && !isUsedByAnother(supply, csv))
                .toList();
    }

    private Stream<Surplus> labelledFor(Key csv) {
        return finders.stream().flatMap(finder -> finder.apply(csv));
    }

    /** The catalog-operator prunes what a Release has. It falls to us only if the Release goes with its namespace. */
    private boolean isRecorded(Surplus supply) {
        return supply.kind().equals(Kind.PRIORITY_CLASS)
                && !releasesByPriorityClass.keys(supply.meta().key().name()).isEmpty();
    }

    /** When to give up on its missing owner: at once if we saw that go, and otherwise {@link #GRACE} after first asked. */
    Instant expiry(Surplus supply, Instant now) {
        return expiries.computeIfAbsent(supply.meta(), _ -> now.plus(GRACE));
    }

    private <T> void follow(Cache<T> cache, Function<T, Meta> meta) {
        Cache<T>.Index<Key> byOwner =
                cache.index(value -> meta.apply(value).labelledCsv().stream().toList());
        finders.add(csv -> byOwner.get(csv).stream().map(value -> new Surplus(cache.kind(), meta.apply(value))));
        cache.onChange((_, before, after) -> {
            if (before != null && (after == null || !meta.apply(after).equals(meta.apply(before)))) {
                expiries.remove(meta.apply(before));
            }
        });
    }

    /** Without its PriorityClass, no pod of the other operator could be created. */
    private boolean isUsedByAnother(Surplus supply, Key owner) {
        return supply.kind().equals(Kind.PRIORITY_CLASS)
                && csvs.all().stream()
                        .filter(csv -> !csv.key().equals(owner) && !csv.meta().deleting())
                        .flatMap(csv -> csv.spec().install().deployments().stream())
                        .map(listed -> listed.spec().at("/template/spec/priorityClassName"))
                        .anyMatch(
                                name -> name.asText().equals(supply.meta().key().name()));
    }
}
