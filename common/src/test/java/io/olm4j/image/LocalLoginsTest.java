package io.olm4j.image;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.image.Credentials.Login;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalLoginsTest {
    @TempDir
    Path folder;

    @Test
    void gathersLoginsFromFilesAndFromTheHelpersThatTheyName() throws IOException {
        Path podman = Files.writeString(folder.resolve("auth.json"), """
                {"auths": {"a.example": {"username": "file", "password": "one"}}}""");
        Files.writeString(folder.resolve("config.json"), """
                {"auths": {"a.example": {}}, "credsStore": "ring", "credHelpers": {"c.example": "uninstalled"}}""");
        Path helper = Files.writeString(folder.resolve("docker-credential-ring"), """
                #!/bin/sh
                read -r server
                [ "$1 $server" = "get a.example" ] && echo '{"Username": "helper", "Secret": "two"}'
                """);
        Files.setPosixFilePermissions(helper, PosixFilePermissions.fromString("rwx------"));
        LocalLogins logins = new LocalLogins(Map.of(
                "REGISTRY_AUTH_FILE",
                podman.toString(),
                "DOCKER_CONFIG",
                folder.toString(),
                "PATH",
                folder.toString()));

        assertThat(logins.loginsFor(ImageReference.parse("a.example/tea")))
                .containsExactly(new Login("file", "one"), new Login("helper", "two"));
        assertThat(logins.loginsFor(ImageReference.parse("b.example/tea"))).isEmpty();
        assertThat(logins.loginsFor(ImageReference.parse("c.example/tea"))).isEmpty();
    }
}
