package io.olm4j.catalogoperator.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.bundle.Bundle;
import io.olm4j.bundle.BundleException;
import io.olm4j.bundle.BundleFiles;
import io.olm4j.bundle.Manifest;
import io.olm4j.catalog.BundleOrigin;
import io.olm4j.catalog.CatalogChannel;
import io.olm4j.catalogclient.CatalogException;
import io.olm4j.catalogoperator.bundle.model.BundleManifests;
import io.olm4j.catalogoperator.bundle.model.UnpackedBundle;
import io.olm4j.catalogoperator.catalog.Catalogs;
import io.olm4j.catalogoperator.config.BundlePull;
import io.olm4j.catalogoperator.config.Settings;
import io.olm4j.controller.ApiException;
import io.olm4j.image.Digests;
import io.olm4j.image.ImageException;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RemoteImage;
import io.olm4j.policy.ImageRules;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** One attempt to get a bundle into the store, by whichever way applies. */
@Singleton
final class BundleFetcher {
    private static final Logger LOG = Logger.getLogger(BundleFetcher.class);
    private static final long CACHE_BYTES = 256L << 20;
    private static final Duration TIME_FOR_INLINE = Duration.ofMinutes(1);

    private final Settings settings;
    private final Catalogs catalogs;
    private final ImageRegistries registries;
    private final NodePull node;
    private final ImageVerifier verifier;
    private final BundleStore store;

    /** Bounds the memory that bundles take while they are parsed. */
    private final Semaphore downloads = new Semaphore(4);

    BundleFetcher(
            Settings settings, Catalogs catalogs, ImageRegistries registries, NodePull node, ImageVerifier verifier) {
        this.verifier = verifier;
        this.settings = settings;
        this.catalogs = catalogs;
        this.registries = registries;
        this.node = node;
        this.store = new BundleStore(settings.bundleCache(), CACHE_BYTES);
    }

    Optional<UnpackedBundle> stored(BundleOrigin origin) {
        return store.get(origin);
    }

    Optional<String> storedText(BundleOrigin origin) {
        return store.text(origin);
    }

    /** Returns the origin under which the bundle is stored. */
    BundleOrigin fetch(CatalogSource source, BundleOrigin wanted, ImageRules rules, Duration limit)
            throws UnpackException, InterruptedException {
        try {
            BundleOrigin found = wanted.image().isEmpty()
                    ? fromCatalog(wanted)
                    : fromImage(source, verified(source, wanted, rules), rules, limit);
            if (!wanted.accepts(found.digest())) {
                throw UnpackException.unusable(
                        "its content has changed since the plan was made; delete the plan to get a new one");
            }
            return found;
        } catch (BundleException | IllegalArgumentException e) {
            throw UnpackException.unusable(String.valueOf(e.getMessage()));
        } catch (IOException | ApiException | CatalogException e) {
            throw UnpackException.unavailable(String.valueOf(e.getMessage()));
        }
    }

    private BundleOrigin fromCatalog(BundleOrigin wanted) throws IOException {
        var bundle = catalogs.client(wanted.catalog(), TIME_FOR_INLINE)
                .findBundle(wanted.packageName(), channelOf(wanted), wanted.name())
                .orElseThrow(() -> new CatalogException("the catalog " + wanted.catalog() + " no longer has it"));
        return keep(wanted, BundleManifests.inline(bundle.getCsvJson(), bundle.getObjectList()));
    }

    /** An installed bundle is wanted from whichever channel still has it. */
    private String channelOf(BundleOrigin wanted) {
        return Stream.ofNullable(catalogs.state(wanted.catalog()).content())
                .filter(_ -> wanted.channel().isEmpty())
                .flatMap(content -> Stream.ofNullable(content.packages().get(wanted.packageName())))
                .flatMap(offered -> offered.channels().values().stream())
                .filter(channel -> channel.entries().stream()
                        .anyMatch(entry -> entry.name().equals(wanted.name())))
                .map(CatalogChannel::name)
                .findFirst()
                .orElse(wanted.channel());
    }

    private BundleOrigin verified(CatalogSource source, BundleOrigin wanted, ImageRules rules) throws IOException {
        return needsVerifying(wanted, rules)
                ? pinned(wanted, verifier.verifiedDigest(source, wanted.image(), rules))
                : wanted;
    }

    /** Content that a plan or a Release has fixed by its digest has been admitted before. */
    static boolean needsVerifying(BundleOrigin origin, ImageRules rules) {
        return origin.digest().isEmpty() && rules.verifies(origin.image());
    }

    private BundleOrigin fromImage(CatalogSource source, BundleOrigin wanted, ImageRules rules, Duration limit)
            throws IOException, InterruptedException {
        Optional<UnpackedBundle> known = store.get(wanted);
        if (known.isPresent()) {
            return known.get().origin();
        }
        String location = rules.redirect(wanted.image());
        ImageReference image = ImageReference.parse(location);
        String directFailure = "";
        if (registries.allowsDirect(source, image)) {
            try {
                return directly(source, wanted, image);
            } catch (ImageException e) {
                if (settings.bundlePull() == BundlePull.DIRECT) {
                    throw e;
                }
                LOG.infof("Asking a node for a bundle that cannot be pulled directly: %s", e.getMessage());
                directFailure = "; pulling it directly failed too: " + e.getMessage();
            }
        }
        NodePull.Pulled pulled;
        try {
            pulled = node.pull(source, location, limit);
        } catch (IOException | ApiException e) {
            throw new IOException(e.getMessage() + directFailure, e);
        }
        return keep(pinned(wanted, pulled.digest()), pulled.files());
    }

    private BundleOrigin directly(CatalogSource source, BundleOrigin wanted, ImageReference image)
            throws IOException, InterruptedException {
        RemoteImage remote = registries.open(source, image);
        BundleOrigin pinned = pinned(wanted, remote.digest());
        downloads.acquire();
        try {
            Optional<UnpackedBundle> known = store.get(pinned);
            return known.isPresent() ? known.get().origin() : keep(pinned, BundleFiles.ofImage(remote));
        } finally {
            downloads.release();
        }
    }

    /** It keeps the catalog's name for the image, so that a record outlasts a mirror. */
    private static BundleOrigin pinned(BundleOrigin origin, String digest) {
        ImageReference image = ImageReference.parse(origin.image());
        boolean stays = image.digest() != null
                || !Digests.isValid(digest)
                || !origin.digest().isEmpty();
        return stays ? origin : origin.withImage(image.withDigest(digest).toString());
    }

    private BundleOrigin keep(BundleOrigin origin, BundleFiles files) throws IOException {
        return keep(
                origin,
                Bundle.read(files).manifests().stream().map(Manifest::object).toList());
    }

    private BundleOrigin keep(BundleOrigin origin, List<ObjectNode> manifests) throws IOException {
        Optional<String> fault = BundleManifests.fault(manifests, origin.name());
        if (fault.isPresent()) {
            throw new BundleException(fault.get());
        }
        return store.put(origin, manifests).origin();
    }
}
