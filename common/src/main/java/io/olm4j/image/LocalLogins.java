package io.olm4j.image;

import io.olm4j.document.Printable;
import io.olm4j.image.Credentials.Login;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The logins that {@code docker login} and {@code podman login} have stored. They are read when a registry asks. */
public record LocalLogins(Map<String, String> environment) implements Credentials {

    @Override
    public List<Login> loginsFor(ImageReference image) throws ImageException {
        Set<Login> logins = new LinkedHashSet<>();
        for (Path file : files()) {
            try {
                byte[] content = Files.readAllBytes(file);
                if (content.length > 0) {
                    logins.addAll(DockerConfig.parse(content, file.toString()).loginsFor(image));
                    CredentialHelper.loginFor(image, JsonObjects.parse(content, file.toString()), environment)
                            .ifPresent(logins::add);
                }
            } catch (ImageException e) {
                throw e;
            } catch (IOException e) {
                throw ImageException.invalid(file + ": " + Printable.reason(e));
            }
        }
        return List.copyOf(logins);
    }

    private List<Path> files() {
        return Stream.of(
                        under("REGISTRY_AUTH_FILE", ""),
                        under("DOCKER_CONFIG", "config.json").or(() -> under("HOME", ".docker/config.json")),
                        under("XDG_RUNTIME_DIR", "containers/auth.json"),
                        under("XDG_CONFIG_HOME", "containers/auth.json")
                                .or(() -> under("HOME", ".config/containers/auth.json")),
                        under("HOME", ".dockercfg"))
                .flatMap(Optional::stream)
                .filter(Files::exists)
                .toList();
    }

    private Optional<Path> under(String variable, String path) {
        return Optional.ofNullable(environment.get(variable))
                .filter(value -> !value.isEmpty())
                .map(value -> Path.of(value, path));
    }
}
