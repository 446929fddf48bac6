package io.olm4j.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.image.Credentials.Login;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code docker-credential-*} program that a user's own Docker config names, in place of holding the login. */
final class CredentialHelper {
    private static final int MAX_ANSWER_BYTES = 1 << 20;

    private CredentialHelper() {}

    /** Empty if no helper is named or installed, or if it has no login for the image's registry. */
    static Optional<Login> loginFor(ImageReference image, JsonNode config, Map<String, String> environment)
            throws IOException {
        String server = image.registry().equals("docker.io") ? "https://index.docker.io/v1/" : image.registry();
        String name = config.path("credHelpers")
                .path(server)
                .asText(config.path("credsStore").asText(""));
        if (!name.matches("[\\w.-]+")) {
            return Optional.empty();
        }
        Optional<Path> program = Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, "docker-credential-" + name))
                .filter(path -> path.isAbsolute() && Files.isExecutable(path))
                .findFirst();
        return program.isPresent() ? ask(program.get(), server) : Optional.empty();
    }

    /** There is no time limit, because a helper may be asking the user to unlock a key ring. */
    private static Optional<Login> ask(Path program, String server) throws IOException {
        Process process = new ProcessBuilder(program.toString(), "get")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        byte[] answer;
        try (InputStream out = process.getInputStream()) {
            try (OutputStream in = process.getOutputStream()) {
                in.write((server + "\n").getBytes(UTF_8));
            }
            answer = out.readNBytes(MAX_ANSWER_BYTES);
        }
        if (process.onExit().join().exitValue() != 0) {
            return Optional.empty();
        }
        JsonNode login = JsonObjects.parse(answer, "the answer of " + program);
        return Optional.of(
                new Login(login.path("Username").asText(), login.path("Secret").asText()));
    }
}
