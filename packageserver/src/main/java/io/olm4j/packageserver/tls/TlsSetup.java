package io.olm4j.packageserver.tls;

import io.olm4j.packageserver.config.Settings;
import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.vertx.core.Vertx;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.TrustOptions;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jboss.logging.Logger;

/** Sets up the HTTPS port, and keeps its certificate in step with the files. */
@Singleton
public class TlsSetup implements HttpServerOptionsCustomizer {
    private static final Logger LOG = Logger.getLogger(TlsSetup.class);
    private static final long POLL_MILLIS = 2_000;

    private final Settings settings;
    private final Vertx vertx;
    private final Clock clock;
    private volatile String problem = "";

    TlsSetup(Settings settings, Vertx vertx, Clock clock) {
        this.settings = settings;
        this.vertx = vertx;
        this.clock = clock;
    }

    @Override
    public void customizeHttpsServer(HttpServerOptions options) {
        CertificateFiles files = new CertificateFiles(settings.tlsCertFile(), settings.tlsPrivateKeyFile());
        ServingCertificate certificate = new ServingCertificate(firstIdentity(files));
        options.setSsl(true)
                .setSslEngineOptions(new JdkSSLEngineOptions().setPooledHeapBuffers(true))
                .setKeyCertOptions(KeyCertOptions.wrap(certificate))
                .setTrustOptions(TrustOptions.wrap(new DeferredTrust()))
                .setClientAuth(ClientAuth.REQUEST)
                .setEnabledSecureTransportProtocols(Set.copyOf(settings.tlsProtocols()));
        settings.tlsCipherSuites()
                .orElseGet(() -> CipherSuites.offered(List.of()))
                .forEach(options::addEnabledCipherSuite);
        vertx.setPeriodic(POLL_MILLIS, _ -> vertx.executeBlocking(() -> reload(files, certificate)));
    }

    private TlsIdentity firstIdentity(CertificateFiles files) {
        try {
            Optional<TlsIdentity> given = files.readIfChanged();
            if (given.isPresent()) {
                return given.get();
            }
            LOG.warnf("Serving a self-signed certificate until %s exists", settings.tlsCertFile());
            return SelfSigned.create(clock.instant());
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(e.getMessage());
        }
    }

    private boolean reload(CertificateFiles files, ServingCertificate certificate) {
        try {
            Optional<TlsIdentity> next = files.readIfChanged();
            next.ifPresent(identity -> {
                certificate.replace(identity);
                problem = "";
                LOG.infof("Serving the new certificate in %s", settings.tlsCertFile());
            });
            return next.isPresent();
        } catch (GeneralSecurityException e) {
            if (!problem.equals(e.getMessage())) {
                problem = String.valueOf(e.getMessage());
                LOG.warnf("Keeping the certificate in use: %s", problem);
            }
            return false;
        }
    }
}
