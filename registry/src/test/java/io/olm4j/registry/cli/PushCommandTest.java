package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.olm4j.image.Credentials;
import io.olm4j.image.Digests;
import io.olm4j.image.ImagePuller;
import io.olm4j.image.ImageReference;
import io.olm4j.image.LocalLogins;
import io.olm4j.image.RegistryAccess;
import io.olm4j.image.RegistryTransport;
import io.olm4j.testing.ImageRegistry;
import io.olm4j.testing.TestImage;
import io.olm4j.testing.TestLayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PushCommandTest {
    @TempDir
    Path folder;

    @TempDir
    Path storage;

    @Test
    void pushesAnImageThatCanBePulledByItsDigest() throws IOException {
        TestImage image = TestImage.ofBundle(SampleBundle.in(folder, "1.0.0").folder(), "tea");
        Path layout = image.writeLayout(folder.resolve("layout"));
        try (ImageRegistry images = ImageRegistry.start(storage)) {
            String name = images.host() + "/team/tea";

            assertThat(registry("push", "--use-http", layout, name + ":v1").output())
                    .isEqualTo(image.digest() + "\n");
            assertThat(registry("render", "--use-http", name + "@" + image.digest())
                            .output())
                    .contains("tea.v1.0.0");

            Files.delete(layout.resolve(
                    "blobs/" + image.blobs().keySet().iterator().next().replace(':', '/')));
            registry("push", "--use-http", layout, name + ":same-blobs").output();
            assertThat(registry("push", "--use-http", layout, name + "-other:v1")
                            .error())
                    .contains("blobs/sha256/", "missing");
            assertThat(registry("push", "--use-http", folder, name).error()).contains("no index.json");
        }
    }

    @Test
    void pushesAnIndexWithTheLoginThatDockerHasStored() throws IOException {
        TestImage image = TestImage.of(
                Map.of("flavour", "mint"), new TestLayer().file("a", "b").gzip());
        Path layout = image.writeLayout(folder.resolve("layout"));
        byte[] index = Files.readAllBytes(layout.resolve("index.json"));
        Files.write(layout.resolve("blobs/" + Digests.sha256(index).replace(':', '/')), index);
        Files.writeString(layout.resolve("index.json"), """
                {"manifests": [{"mediaType": "application/vnd.oci.image.index.v1+json", "digest": "%s", "size": %d}]}
                """.formatted(Digests.sha256(index), index.length));
        RegistryAccess access = RegistryAccess.secure().withPlainHttp(_ -> true);
        try (ImageRegistry images = ImageRegistry.startPrivate(storage);
                RegistryTransport transport = new RegistryTransport(access);
                ImagePuller puller = new ImagePuller(access)) {
            ImageReference target = ImageReference.parse(images.host() + "/tea:v1");
            Credentials logins = new LocalLogins(Map.of("HOME", folder.toString()));
            ImagePusher pusher = new ImagePusher(transport, logins, new OciLayout(layout), target);
            assertThatThrownBy(pusher::push).hasMessageContaining("no credentials");

            Files.writeString(
                    Files.createDirectory(folder.resolve(".docker")).resolve("config.json"), images.dockerConfig());

            assertThat(pusher.push()).isEqualTo(Digests.sha256(index));
            assertThat(puller.open(target, logins).labels()).containsEntry("flavour", "mint");
        }
    }
}
