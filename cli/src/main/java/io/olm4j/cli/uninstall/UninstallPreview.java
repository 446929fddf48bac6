package io.olm4j.cli.uninstall;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.installplan.InstallPlanPhase;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.api.subscription.SubscriptionConditions;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.operator.SubscribedOperator;
import io.olm4j.naming.Metadata;
import io.olm4j.release.InstalledCsv;
import io.olm4j.release.Pruning;
import io.olm4j.release.ReleaseClaim;
import io.olm4j.uninstall.CustomResourceCounter;
import io.olm4j.uninstall.Operands;
import io.olm4j.uninstall.PriorityClasses;
import io.olm4j.uninstall.UninstallScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What catalog-operator will delete and keep, worked out by its own rules. */
final class UninstallPreview {
    private final ClusterAccess cluster;
    private final UninstallScope scope;
    private final List<Release> releases;
    private final List<Subscription> party;
    private final Set<String> goes = new LinkedHashSet<>();
    private final Map<String, String> stays = new LinkedHashMap<>();

    /** With {@code purge}, what the user may not read is an error, since it may be a user of the CRDs. */
    UninstallPreview(SubscribedOperator operator, boolean purge) {
        this.cluster = operator.cluster();
        String namespace = operator.namespace();
        Function<Kind, List<ObjectNode>> everywhere = kind -> purge
                ? cluster.list(kind, "")
                : cluster.ifReadable(
                                () -> cluster.list(kind, ""),
                                "the " + kind.plural() + " of other namespaces, so more may stay than is shown")
                        .orElseGet(() -> cluster.list(kind, namespace));
        Map<String, List<InstalledCsv>> csvs = new HashMap<>();
        everywhere
                .apply(Kind.CSV)
                .forEach(csv -> Stream.ofNullable(InstalledCsv.read(csv))
                        .forEach(csvs.computeIfAbsent(Key.of(csv).namespace(), _ -> new ArrayList<>())::add));
        this.releases = everywhere.apply(Kind.RELEASE).stream()
                .map(release -> cluster.runtime().read(release, Release.class))
                .toList();
        this.scope = new UninstallScope(
                operator.subscription(),
                cluster.list(Kind.SUBSCRIPTION, namespace, Subscription.class),
                csvs,
                csv -> cluster.ifReadable(() -> CustomResourceCounter.of(cluster.api(), namespace, csv))
                        .orElse(new Operands(0, 0, List.of())),
                other -> SubscriptionConditions.find(other.status(), SubscriptionConditions.PLAN_PENDING)
                        .filter(pending ->
                                InstallPlanPhase.INSTALLING.toString().equals(pending.reason()))
                        .isPresent());
        this.party = scope.isShared(scope.leaver()) ? List.of() : scope.party();
        goes.add(Kind.SUBSCRIPTION.name() + " " + operator.key());
        if (party.isEmpty()) {
            stays.put("The operator", "another Subscription has it too");
        }
        party.forEach(this::addOperator);
        scope.subscriptions().stream()
                .filter(other -> !party.isEmpty()
                        && party.stream().map(Metadata::name).noneMatch(Metadata.name(other)::equals)
                        && scope.providesFor(other, leavingCsvs()))
                .forEach(other -> stays.put(
                        "The dependency " + other.spec().name(),
                        "you subscribed to it, it is paused, or it is in use"));
    }

    Set<String> goes() {
        return goes;
    }

    /** Each with the reason why. */
    Map<String, String> stays() {
        return stays;
    }

    List<Subscription> party() {
        return party;
    }

    List<InstalledCsv> leavingCsvs() {
        return party.stream().flatMap(member -> scope.csvsOf(member).stream()).toList();
    }

    List<String> dependants() {
        return party.isEmpty()
                ? List.of()
                : scope.dependants(scope.leaver(), party).toList();
    }

    /** The resources that could not be deleted without their operator. */
    List<String> finalizing() {
        return party.isEmpty()
                ? List.of()
                : scope.csvsOf(scope.leaver()).stream()
                        .map(scope.operands())
                        .flatMap(operands -> operands.examples().stream())
                        .toList();
    }

    /** The records of the operators that go. */
    List<Release> leavingReleases() {
        return releases.stream().filter(this::isLeaving).toList();
    }

    /** The operators that stay and have this object on their record. */
    Stream<String> otherClaimants(ObjectId id) {
        return releases.stream()
                .filter(release ->
                        !isLeaving(release) && ReleaseClaim.of(release, id).isPresent())
                .map(release -> release.getMetadata().getNamespace() + "/"
                        + release.spec().packageName());
    }

    String namespace() {
        return scope.leaver().getMetadata().getNamespace();
    }

    private boolean isLeaving(Release release) {
        return release.getMetadata().getNamespace().equals(namespace())
                && party.stream()
                        .anyMatch(member ->
                                member.spec().name().equals(release.spec().packageName()));
    }

    private void addOperator(Subscription member) {
        goes.add(Kind.SUBSCRIPTION.name() + " " + new Key(namespace(), Metadata.name(member)));
        scope.csvsOf(member).forEach(csv -> goes.add(Kind.CSV.name() + " " + new Key(namespace(), csv.name())));
        leavingReleases().stream()
                .filter(release ->
                        release.spec().packageName().equals(member.spec().name()))
                .forEach(release -> release.spec().objects().forEach(object -> addObject(release, object)));
    }

    private void addObject(Release release, ReleaseObject object) {
        ObjectId id = object.id();
        if (id.hasType(Kind.CRD)) {
            stays.put(id.toString(), "with its resources, unless you add --purge");
        } else if (object.derived()) {
            goes.add(id.toString());
        } else if (object.ownership() == Ownership.FOUND) {
            stays.put(id.toString(), "it was there before the operator");
        } else {
            cluster.ifReadable(() -> cluster.api().get(id.type(), id.key()))
                    .ifPresentOrElse(
                            live -> live.ifPresent(found -> addLive(new ReleaseClaim(release, object), found)),
                            () -> goes.add(id + ", unless it holds your data"));
        }
    }

    private void addLive(ReleaseClaim claim, ObjectNode live) {
        ObjectId id = claim.object().id();
        boolean used = otherClaimants(id).findAny().isPresent()
                || cluster.ifReadable(() -> PriorityClasses.isUsedByOthers(cluster.api(), claim.release(), id))
                        .orElse(false);
        switch (Pruning.decide(claim, live, used)) {
            case Pruning.Delete _ -> goes.add(id.toString());
            case Pruning.Ignore _ -> stays.put(id.toString(), "it is not the one that olm4j made");
            case Pruning.LeaveToOthers _ -> stays.put(id.toString(), "something else uses it");
            case Pruning.LeaveToUser _ ->
                stays.put(id.toString(), "it holds values that somebody has changed or added");
        }
    }
}
