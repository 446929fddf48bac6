package io.olm4j.packageserver;

import io.olm4j.packageserver.catalog.Catalogs;
import io.olm4j.packageserver.security.AuthFilter;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** A replica is ready once it knows whom to trust and has tried each catalog. */
@Readiness
@Singleton
class ReadinessCheck implements HealthCheck {
    private final AuthFilter gate;
    private final Catalogs catalogs;

    ReadinessCheck(AuthFilter gate, Catalogs catalogs) {
        this.gate = gate;
        this.catalogs = catalogs;
    }

    @Override
    public HealthCheckResponse call() {
        Optional<String> awaited = gate.awaited().or(catalogs::awaited);
        HealthCheckResponseBuilder response =
                HealthCheckResponse.named("packages").status(awaited.isEmpty());
        awaited.ifPresent(what -> response.withData("waitingFor", what));
        return response.build();
    }
}
