package io.olm4j.k8s.images;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** What a program owes to the software in it: a CycloneDX bill of materials, and each part's licence and notices. */
public final class Notices {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern NOTICE =
            Pattern.compile("(?i)(META-INF/)?([^/]*(licen[cs]e|notice)[^/]*|about\\.html)(?<!\\.class)");

    private final Path project;
    private final Path jars;
    private final ObjectNode sbom;

    /** Begins with the libraries that Maven has listed for the service. */
    Notices(Path project, String service) throws IOException {
        this.project = project;
        this.jars = project.resolve("target/jars").resolve(service).resolve("lib");
        this.sbom = (ObjectNode) JSON.readTree(
                project.resolve("target/jars/" + service + ".cdx.json").toFile());
    }

    /** Takes the project's folder, a service, and the folder to write to. */
    public static void main(String[] arguments) throws IOException {
        new Notices(Path.of(arguments[0]), arguments[1]).writeTo(Path.of(arguments[2]));
    }

    /** Each line has a name, a version, an SPDX expression and the type of a package URL, with tabs between. */
    void addComponents(Path list) throws IOException {
        for (String line : Files.readAllLines(list)) {
            String[] fields = line.split("\t", -1);
            String url = "pkg:" + fields[3] + "/" + URLEncoder.encode(fields[0], UTF_8) + "@"
                    + URLEncoder.encode(fields[1], UTF_8);
            sbom.withArrayProperty("components")
                    .addObject()
                    .put("type", "library")
                    .put("bom-ref", url)
                    .put("name", fields[0])
                    .put("version", fields[1])
                    .put("purl", url)
                    .putArray("licenses")
                    .addObject()
                    .put("expression", fields[2]);
        }
    }

    /** Every licence that has an SPDX name. A library that lists several offers a choice. */
    String licenseExpression() {
        return sbom.path("components")
                .valueStream()
                .map(component -> Stream.of("id", "expression")
                        .flatMap(field -> component.path("licenses").findValuesAsText(field).stream())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(" OR ")))
                .filter(terms -> !terms.isEmpty())
                .map(terms -> terms.contains(" OR ") ? "(" + terms + ")" : terms)
                .distinct()
                .sorted()
                .collect(Collectors.joining(" AND "));
    }

    /** Returns the file of the bill of materials. */
    Path writeTo(Path folder) throws IOException {
        Path texts = Files.createDirectories(folder.resolve("common"));
        for (String own : List.of("LICENSE", "NOTICE")) {
            Files.copy(project.resolve(own), folder.resolve(own));
        }
        // Maven's list repeats a licence's text for every library that has it.
        for (JsonNode license : sbom.findValues("license")) {
            JsonNode text = ((ObjectNode) license).remove("text");
            if (text != null) {
                Files.write(
                        texts.resolve(license.path("id").asText()),
                        text.path("content").binaryValue());
            }
        }
        try (Stream<Path> files = Files.walk(jars)) {
            for (Path jar : files.filter(Files::isRegularFile).toList()) {
                copyNotices(jar, folder.resolve(jar.getFileName().toString().replace(".jar", "")));
            }
        }
        return Files.writeString(folder.resolve("sbom.cdx.json"), sbom.toPrettyString());
    }

    private static void copyNotices(Path jar, Path folder) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Matcher name = NOTICE.matcher(entry.getName());
                if (name.matches()) {
                    Files.copy(
                            zip.getInputStream(entry),
                            Files.createDirectories(folder).resolve(name.group(2)),
                            StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }
}
