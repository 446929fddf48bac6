package io.olm4j.cli.operator;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.Release;
import io.olm4j.api.subscription.Subscription;
import io.olm4j.cli.catalog.OfferedPackage;
import io.olm4j.cli.catalog.PackagesInView;
import io.olm4j.cli.invocation.ClusterAccess;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.cli.invocation.Invocation;
import io.olm4j.cli.invocation.Suggestions;
import io.olm4j.naming.Metadata;
import io.olm4j.resolution.Wording;
import java.util.List;
import java.util.Optional;

/** A Subscription, as the commands that take a NAME need it. */
public record SubscribedOperator(ClusterAccess cluster, Subscription subscription) {
    /** By the name of its Subscription, or else by its package or its ClusterServiceVersion. */
    public static SubscribedOperator require(Invocation invocation, String name) {
        ClusterAccess cluster = invocation.cluster();
        List<Subscription> all = cluster.list(Kind.SUBSCRIPTION, invocation.namespace(), Subscription.class);
        List<Subscription> exact =
                all.stream().filter(found -> Metadata.name(found).equals(name)).toList();
        List<Subscription> matches = exact.isEmpty()
                ? all.stream().filter(found -> answersTo(found, name)).toList()
                : exact;
        if (matches.size() > 1) {
            throw CommandException.failed(name + " has several Subscriptions; name one of "
                    + Wording.list(matches.stream().map(Metadata::name).toList(), "and"));
        }
        if (matches.isEmpty()) {
            throw CommandException.failed("the namespace " + invocation.namespace() + " has no Subscription for " + name
                    + advice(cluster, name, all));
        }
        return new SubscribedOperator(cluster, matches.getFirst());
    }

    public Key key() {
        return new Key(namespace(), Metadata.name(subscription));
    }

    public String namespace() {
        return subscription.getMetadata().getNamespace();
    }

    public String packageName() {
        return subscription.spec().name();
    }

    public Key catalog() {
        String home = requireNonNullElse(subscription.spec().sourceNamespace(), "");
        return new Key(home.isEmpty() ? namespace() : home, subscription.spec().source());
    }

    /** Empty if nothing is installed. */
    public String installedCsv() {
        return requireNonNullElse(subscription.status().installedCSV(), "");
    }

    public Optional<Release> release() {
        return cluster.list(Kind.RELEASE, namespace(), Release.class).stream()
                .filter(release -> release.spec().packageName().equals(packageName())
                        || release.spec().revision(installedCsv()).isPresent())
                .findFirst();
    }

    public Optional<OfferedPackage> offer() {
        return new PackagesInView(cluster, namespace()).find(packageName(), catalog());
    }

    /** The releases of its channel above a version, the head first. */
    public List<OfferedPackage.Entry> newerThan(String version, OfferedPackage offer) {
        String channel = requireNonNullElse(subscription.spec().channel(), "");
        return offer.entries(channel.isEmpty() ? offer.defaultChannel() : channel).stream()
                .filter(entry -> entry.isNewerThan(version))
                .toList();
    }

    private static boolean answersTo(Subscription subscription, String name) {
        return Metadata.name(subscription).equals(name)
                || subscription.spec().name().equals(name)
                || name.equals(subscription.status().installedCSV());
    }

    private static String advice(ClusterAccess cluster, String name, List<Subscription> here) {
        List<String> elsewhere =
                cluster
                        .ifReadable(() -> cluster.list(Kind.SUBSCRIPTION, "", Subscription.class))
                        .orElse(List.of())
                        .stream()
                        .filter(found -> answersTo(found, name))
                        .map(found -> "-n " + found.getMetadata().getNamespace())
                        .distinct()
                        .toList();
        return elsewhere.isEmpty()
                ? Suggestions.of(
                        name, here.stream().map(found -> found.spec().name()).toList())
                : "; try " + Wording.list(elsewhere, "or");
    }
}
