package io.olm4j.uninstall;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.release.ObjectId;
import io.olm4j.api.release.Release;
import io.olm4j.controller.ResourceClient;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Owners;
import java.util.concurrent.atomic.AtomicBoolean;

/** The one kind that other people's workloads may need without owning it. */
public final class PriorityClasses {
    private PriorityClasses() {}

    /** Without its PriorityClass, a Deployment can create no pod. */
    public static boolean isUsedByOthers(ResourceClient api, Release release, ObjectId id) {
        AtomicBoolean used = new AtomicBoolean();
        if (id.hasType(Kind.PRIORITY_CLASS)) {
            api.forEach(Kind.DEPLOYMENT, "", "", deployment -> {
                boolean own = Key.of(deployment)
                                .namespace()
                                .equals(release.getMetadata().getNamespace())
                        && Owners.csvs(deployment).stream()
                                .anyMatch(release.spec().csvNames()::contains);
                if (!own
                        && JsonTrees.text(deployment, "/spec/template/spec/priorityClassName")
                                .equals(id.name())) {
                    used.set(true);
                }
            });
        }
        return used.get();
    }
}
