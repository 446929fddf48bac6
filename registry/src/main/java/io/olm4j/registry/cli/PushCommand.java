package io.olm4j.registry.cli;

import io.olm4j.commandline.ProgressLine;
import io.olm4j.commandline.RegistryOptions;
import io.olm4j.commandline.StandardOutput;
import io.olm4j.image.ImageReference;
import io.olm4j.image.RegistryTransport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code push}, which lets images be published where there is no container engine. */
@Command(name = "push", description = "Upload an image and print its digest.")
public final class PushCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "OCI-LAYOUT", description = "A folder in the OCI image layout.")
    Path layout = Path.of("");

    @Parameters(index = "1", paramLabel = "REF", description = "The image's name, with its registry.")
    String reference = "";

    @Mixin
    RegistryOptions registries = new RegistryOptions();

    @Override
    public Integer call() throws IOException {
        ImageReference target = CatalogReferences.parseImage(reference);
        String digest;
        try (RegistryTransport transport = new RegistryTransport(registries.access());
                ProgressLine progress = new ProgressLine()) {
            progress.show("Pushing " + reference);
            digest = new ImagePusher(transport, registries.credentials(), new OciLayout(layout), target).push();
        }
        StandardOutput.print(digest + "\n");
        return 0;
    }
}
