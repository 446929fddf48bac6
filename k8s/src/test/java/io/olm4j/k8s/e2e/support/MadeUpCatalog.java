package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.kubectl;

import io.olm4j.testing.MadeUpBundle;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A global catalog that holds its bundles' manifests itself. */
public record MadeUpCatalog(String name) implements AutoCloseable {

    /** Returns once it is served. Called again, it replaces the content. */
    public MadeUpCatalog publish(Path scratch, MadeUpBundle... releases) {
        String image = Cluster.REGISTRY + "/" + name + "/catalog:" + UUID.randomUUID();
        IdleOperators.pushCatalog(scratch, image, releases);
        Administrator.addCatalog("olm", name, image, 0);
        kubectl("wait", "-n", "olm", "--for=condition=Ready", "catalogsource/" + name, "--timeout=240s")
                .successfulOutput();
        return this;
    }

    /** Creates a Subscription or replaces its annotations, which are the inside of a YAML map. */
    public void subscribe(Administrator someone, String packageName, String annotations) {
        someone.subscribe("olm/" + name, packageName, "Automatic", annotations);
    }

    /** Pins the version, and waits until only that runs. */
    public void install(Administrator someone, String packageName, String version, String... annotations) {
        subscribe(
                someone,
                packageName,
                Stream.concat(Stream.of("olm4j.io/version: " + version), Stream.of(annotations))
                        .collect(Collectors.joining(", ")));
        someone.tenant().awaitOnly(packageName, version);
    }

    @Override
    public void close() {
        kubectl("delete", "-n", "olm", "catalogsource/" + name, "--ignore-not-found")
                .successfulOutput();
    }
}
