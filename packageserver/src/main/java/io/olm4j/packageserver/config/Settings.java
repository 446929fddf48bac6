package io.olm4j.packageserver.config;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The settings that the command line hands to the running application. */
@ConfigMapping(prefix = "packageserver")
public interface Settings {
    Optional<String> globalNamespace();

    @WithDefault("12h")
    Duration interval();

    @WithDefault("apiserver.local.config/certificates/apiserver.crt")
    Path tlsCertFile();

    @WithDefault("apiserver.local.config/certificates/apiserver.key")
    Path tlsPrivateKeyFile();

    @WithDefault("TLSv1.2,TLSv1.3")
    List<String> tlsProtocols();

    Optional<List<String>> tlsCipherSuites();

    Optional<Path> authenticationKubeconfig();

    Optional<Path> authorizationKubeconfig();
}
