package io.olm4j.controller;

import io.fabric8.kubernetes.api.model.Status;
import io.quarkus.kubernetes.client.KubernetesResources;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Arrays;

/**
 * Keeps the models of kinds that we handle as JSON trees, or not at all, out of the native image. Quarkus lists every
 * kind for the client, and has no setting to list fewer. So its list is overwritten while the image is being built.
 */
@Singleton
final class UnusedModels {
    private static final String CORE = Status.class.getPackageName();

    void forget(@Observes @Initialized(ApplicationScoped.class) Object event, @KubernetesResources Object listed) {
        Class<?>[] models = (Class<?>[]) listed;
        Arrays.setAll(models, i -> models[i].getPackageName().equals(CORE) ? models[i] : Status.class);
    }
}
