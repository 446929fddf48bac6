package io.olm4j.k8s.images;

import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.cloud.tools.jib.api.buildplan.FilePermissions;
import com.google.cloud.tools.jib.api.buildplan.ImageFormat;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.examples.Expander;

/**
 * Makes the services' images for one architecture with jib. The same files always give the same digest.
 *
 * @param roots has a folder for each layer: {@code base}, {@code java} if the programs need it, and one for each service
 */
public record ImageBuilder(Path project, String version, String architecture, Path roots, Path out) {
    /** Takes the record's fields, and then the services. */
    public static void main(String[] arguments) throws Exception {
        ImageBuilder builder = new ImageBuilder(
                Path.of(arguments[0]), arguments[1], arguments[2], Path.of(arguments[3]), Path.of(arguments[4]));
        for (String service : List.of(arguments).subList(5, arguments.length)) {
            builder.build(service);
        }
    }

    private void build(String service) throws Exception {
        Path work = out.resolve("work").resolve(service);
        Notices notices = new Notices(project, service);
        notices.addComponents(roots.resolve("components.tsv"));
        Path sbom = notices.writeTo(work.resolve("notices/licenses"));
        Files.copy(
                sbom, Files.createDirectories(out.resolve("sbom")).resolve(service + "-" + architecture + ".cdx.json"));

        JibContainerBuilder image = Jib.fromScratch()
                .setFormat(ImageFormat.OCI)
                .setPlatforms(Set.of(new Platform(architecture, "linux")))
                .setEntrypoint("/bin/" + service)
                .setUser("1001")
                .setWorkingDirectory(AbsoluteUnixPath.get("/"))
                .addEnvironmentVariable("PATH", "/bin")
                .addEnvironmentVariable("LANG", "C.UTF-8")
                .addLabel("org.opencontainers.image.version", version)
                .addLabel("org.opencontainers.image.licenses", notices.licenseExpression());
        for (Path root : List.of(
                roots.resolve("base"), roots.resolve("java"), work.resolve("notices"), roots.resolve(service))) {
            if (Files.exists(root)) {
                image.addFileEntriesLayer(layerOf(root));
            }
        }
        Path tar = work.resolve("image.tar");
        image.containerize(Containerizer.to(TarImage.at(tar).named("olm4j/" + service + ":" + version))
                .setApplicationLayersCache(out.resolve("work/cache"))
                .setBaseImageLayersCache(out.resolve("work/cache")));
        new Expander().expand("tar", tar, work.resolve("layout"));
        new ImageIndex(out.resolve("images").resolve(service)).addImage(work.resolve("layout"), architecture);
    }

    private static FileEntriesLayer layerOf(Path root) throws IOException {
        FileEntriesLayer.Builder layer =
                FileEntriesLayer.builder().setName(root.getFileName().toString());
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.skip(1).toList()) {
                layer.addEntry(
                        file,
                        AbsoluteUnixPath.get("/" + root.relativize(file)),
                        FilePermissions.fromOctalString(modeOf(root.relativize(file), file)));
            }
        }
        return layer.build();
    }

    /** Any user may run the images, whatever the builder's umask. */
    private static String modeOf(Path name, Path file) throws IOException {
        if (Set.of("tmp", "database").contains(name.toString())) {
            return "777";
        }
        return Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_EXECUTE) ? "755" : "644";
    }
}
