package io.olm4j.catalogoperator.cache;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.olm4j.api.Kind;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.release.Release;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.catalogoperator.subscription.planning.SubscriptionAnnotations;
import io.olm4j.controller.Cache;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.ObjectLimits;
import io.olm4j.controller.PolicyCache;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import io.olm4j.release.InstalledCsv;
import jakarta.inject.Singleton;

/** The objects that more than one part of the catalog-operator reads. */
@Singleton
public final class Caches {
    private final Cache<CatalogSource> catalogSources;
    private final Cache<InstallPlan> installPlans;
    private final Cache<OperatorGroup> operatorGroups;
    private final Cache<Subscription> subscriptions;
    private final Cache<InstalledCsv> csvs;
    private final Cache<Release> releases;
    private final PolicyCache policies;

    Caches(ControllerRuntime cluster, MeterRegistry meters) {
        catalogSources = cluster.watch(Kind.CATALOG_SOURCE).as(CatalogSource.class);
        installPlans = cluster.watch(Kind.INSTALL_PLAN).as(InstallPlan.class);
        operatorGroups = cluster.watch(Kind.OPERATOR_GROUP).as(OperatorGroup.class);
        subscriptions = cluster.watch(Kind.SUBSCRIPTION).as(object -> {
            // That part is the olm-operator's, and a fault in it must not hide the Subscription.
            object.withObjectProperty("spec").remove("config");
            ObjectLimits.excessOf(object)
                    .ifPresent(excess -> JsonTrees.annotations(object).put(SubscriptionAnnotations.EXCESS, excess));
            return cluster.read(object, Subscription.class);
        });
        csvs = cluster.watch(Kind.CSV).withoutLabel(Labels.COPIED_FROM).as(InstalledCsv::read);
        releases = cluster.watch(Kind.RELEASE).as(Release.class);
        policies = new PolicyCache(cluster);

        Gauge.builder("catalog_source_count", () -> catalogSources.keys().size())
                .register(meters);
        Gauge.builder("install_plan_count", () -> installPlans.keys().size()).register(meters);
    }

    public Cache<CatalogSource> catalogSources() {
        return catalogSources;
    }

    public Cache<InstallPlan> installPlans() {
        return installPlans;
    }

    public Cache<OperatorGroup> operatorGroups() {
        return operatorGroups;
    }

    /** Without {@code spec.config}. */
    public Cache<Subscription> subscriptions() {
        return subscriptions;
    }

    /** Without the copies. */
    public Cache<InstalledCsv> csvs() {
        return csvs;
    }

    public Cache<Release> releases() {
        return releases;
    }

    public PolicyCache policies() {
        return policies;
    }
}
