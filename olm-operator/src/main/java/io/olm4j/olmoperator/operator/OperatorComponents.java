package io.olm4j.olmoperator.operator;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ReconcileTriggers;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.Caches;
import io.olm4j.olmoperator.cache.model.ComponentObject;
import io.olm4j.olmoperator.operator.model.OperatorComponent;
import io.olm4j.olmoperator.operatorcondition.OperatorConditions;
import io.olm4j.olmoperator.operatorgroup.OperatorGroups;
import io.olm4j.rbac.Binding;
import io.olm4j.rbac.Role;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** All the kinds that can be components of an Operator, seen as one. */
@Singleton
final class OperatorComponents {
    private final List<Source<?>> sources = new ArrayList<>();

    OperatorComponents(ControllerRuntime cluster, Caches caches, OperatorGroups groups, OperatorConditions conditions) {
        add(caches.csvs(), OperatorComponent::of);
        add(
                caches.subscriptions(),
                found -> new OperatorComponent(Kind.SUBSCRIPTION, found.meta(), found.conditions()));
        add(caches.crds(), crd -> new OperatorComponent(Kind.CRD, crd.meta(), crd.conditions()));
        add(conditions.cache(), condition -> OperatorComponent.of(Kind.OPERATOR_CONDITION, cluster.tree(condition)));
        add(cluster.watch(Kind.INSTALL_PLAN).as(plan -> OperatorComponent.of(Kind.INSTALL_PLAN, plan)), part -> part);
        for (Cache<ComponentObject> cache : List.of(caches.deployments(), caches.services(), caches.apiServices())) {
            add(
                    cache,
                    found -> new OperatorComponent(
                            cache.kind(), found.meta(), found.tree().at("/status/conditions")));
        }
        addPlain(caches.roles(), Role::meta);
        addPlain(caches.clusterRoles(), Role::meta);
        addPlain(caches.roleBindings(), Binding::meta);
        addPlain(caches.clusterRoleBindings(), Binding::meta);
        addPlain(caches.serviceAccounts(), meta -> meta);
        addPlain(groups.namespaces(), meta -> meta);
        for (Kind kind : List.of(Kind.SECRET, Kind.CONFIG_MAP)) {
            addPlain(
                    cluster.watch(kind)
                            .withLabel(Labels.MANAGED, "true")
                            .metadataOnly()
                            .as(Meta::of),
                    meta -> meta);
        }
    }

    List<OperatorComponent> labelled(String label) {
        return sources.stream().flatMap(source -> source.labelled(label)).toList();
    }

    List<OperatorComponent> ownedBy(Key csv) {
        return sources.stream().flatMap(source -> source.ownedBy(csv)).toList();
    }

    Optional<OperatorComponent> get(Kind kind, Key key) {
        return sources.stream()
                .filter(source -> source.cache.kind().equals(kind))
                .flatMap(source -> source.get(key).stream())
                .findFirst();
    }

    void trigger(ReconcileTriggers<?> triggers, Function<OperatorComponent, Collection<Key>> concerns) {
        sources.forEach(source -> source.trigger(triggers, concerns));
    }

    private <T> void add(Cache<T> cache, Function<T, OperatorComponent> view) {
        sources.add(new Source<>(cache, view));
    }

    private <T> void addPlain(Cache<T> cache, Function<T, Meta> meta) {
        add(cache, value -> OperatorComponent.withoutConditions(cache.kind(), meta.apply(value)));
    }

    private static final class Source<T> {
        private final Cache<T> cache;
        private final Function<T, OperatorComponent> view;
        private final Cache<T>.Index<String> byLabel;
        private final Cache<T>.Index<Key> byOwner;

        Source(Cache<T> cache, Function<T, OperatorComponent> view) {
            this.cache = cache;
            this.view = view;
            this.byLabel = cache.index(value -> view.apply(value).operatorLabels());
            this.byOwner = cache.index(value -> view.apply(value).owners());
        }

        Stream<OperatorComponent> labelled(String label) {
            return byLabel.get(label).stream().map(view);
        }

        Stream<OperatorComponent> ownedBy(Key csv) {
            return byOwner.get(csv).stream().map(view);
        }

        Optional<OperatorComponent> get(Key key) {
            return cache.get(key).map(view);
        }

        void trigger(ReconcileTriggers<?> triggers, Function<OperatorComponent, Collection<Key>> concerns) {
            triggers.on(cache, (_, value) -> concerns.apply(view.apply(value)));
        }
    }
}
