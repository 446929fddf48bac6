package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.release.Ownership;
import io.olm4j.api.release.Release;
import io.olm4j.api.release.ReleaseObject;
import io.olm4j.api.release.Revision;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the cluster's Releases say. */
public final class Records {
    private Records() {}

    /** Waits until each of these operators has a record that says it has succeeded, and lists objects of its own. */
    public static void awaitFor(List<ClusterServiceVersion> operators) {
        eventually(() -> assertThat(operators)
                .isNotEmpty()
                .allSatisfy(csv -> assertThat(CLIENT.resources(Release.class)
                                .inNamespace(csv.getMetadata().getNamespace())
                                .list()
                                .getItems())
                        .as("the record of %s", csv.getMetadata().getName())
                        .anySatisfy(release -> {
                            assertThat(release.spec().revision(csv.getMetadata().getName()))
                                    .get()
                                    .matches(Revision::hasSucceeded);
                            assertThat(release.spec().objects())
                                    .extracting(ReleaseObject::ownership)
                                    .contains(Ownership.CREATED);
                        })));
    }

    /** The ownership of each object of a release, by its kind and name. */
    public static Map<String, Ownership> of(String namespace, String release) {
        return Cluster.existing(Release.class, namespace, release).spec().objects().stream()
                .collect(Collectors.toMap(
                        object -> object.id().kind() + " " + object.id().name(), ReleaseObject::ownership));
    }
}
