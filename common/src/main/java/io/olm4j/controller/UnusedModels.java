package io.olm4j.controller;

import io.fabric8.kubernetes.api.model.Status;
import io.quarkus.kubernetes.client.KubernetesResources;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Arrays;

/**
 * Keeps models that our code does not name out of the native image. Quarkus lists every kind for the client, which needs
 * only Status there, and has no setting to list fewer. So its list is overwritten while the image is being built.
 */
@Singleton
final class UnusedModels {
    void forget(@Observes @Initialized(ApplicationScoped.class) Object event, @KubernetesResources Object listed) {
        Arrays.fill((Class<?>[]) listed, Status.class);
    }
}
