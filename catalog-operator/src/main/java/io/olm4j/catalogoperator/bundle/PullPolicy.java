package io.olm4j.catalogoperator.bundle;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.catalogoperator.config.BundlePull;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.image.ImageReference;
import io.olm4j.image.UriGuard;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Optional;

/** Says where the catalog-operator may connect on behalf of a catalog, whose author is not the administrator. */
record PullPolicy(Settings settings) implements UriGuard {

    /** A tag is left to the nodes, whose mirrors and signature policy may give it another meaning. */
    boolean allowsDirect(String catalogNamespace, ImageReference image) {
        boolean trusted = settings.bundlePull() == BundlePull.DIRECT
                || settings.directRegistries().contains(image.registry().toLowerCase(Locale.ROOT));
        return allowsAsking(catalogNamespace, image) && (image.digest() != null || trusted);
    }

    boolean allowsAsking(String catalogNamespace, ImageReference image) {
        return switch (settings.bundlePull()) {
            case DIRECT -> true;
            case NODE -> false;
            case AUTO -> catalogNamespace.equals(settings.globalNamespace()) || isListed(image.registry());
        };
    }

    boolean isPlainHttp(String registry) {
        return settings.insecureRegistries().contains(registry.toLowerCase(Locale.ROOT));
    }

    @Override
    public Optional<String> objection(URI uri) {
        String host = requireNonNullElse(uri.getHost(), "");
        String registry = uri.getPort() < 0 ? host : host + ":" + uri.getPort();
        try {
            for (InetAddress address : InetAddress.getAllByName(host)) {
                if (address.isLinkLocalAddress()) {
                    return Optional.of(host + " is a link-local address");
                }
                if ((address.isLoopbackAddress() || address.isAnyLocalAddress()) && !isListed(registry)) {
                    return Optional.of(registry + " is a loopback address that --direct-pull-registries does not list");
                }
            }
            return Optional.empty();
        } catch (UnknownHostException _) {
            // A proxy may know the name. Without one, the request fails by itself.
            return Optional.empty();
        }
    }

    private boolean isListed(String registry) {
        return isPlainHttp(registry) || settings.directRegistries().contains(registry.toLowerCase(Locale.ROOT));
    }
}
