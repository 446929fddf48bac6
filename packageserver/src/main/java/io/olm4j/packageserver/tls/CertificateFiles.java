package io.olm4j.packageserver.tls;

import io.olm4j.document.Printable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Optional;

/** A certificate file and its key file. They are compared by content, since a mounted Secret changes by a link. */
final class CertificateFiles {
    private final Path certificate;
    private final Path key;
    private List<String> lastRead = List.of();

    CertificateFiles(Path certificate, Path key) {
        this.certificate = certificate;
        this.key = key;
    }

    /** Empty if neither file exists, or both are as they were at the last call. */
    synchronized Optional<TlsIdentity> readIfChanged() throws GeneralSecurityException {
        if (Files.notExists(certificate) && Files.notExists(key)) {
            return Optional.empty();
        }
        List<String> content = List.of(read(certificate), read(key));
        if (content.equals(lastRead)) {
            return Optional.empty();
        }
        lastRead = content;
        try {
            return Optional.of(TlsIdentity.fromPem(content.getFirst(), content.getLast()));
        } catch (GeneralSecurityException e) {
            throw new GeneralSecurityException(certificate + " and " + key + ": " + e.getMessage(), e);
        }
    }

    private static String read(Path file) throws GeneralSecurityException {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new GeneralSecurityException(file + ": " + Printable.reason(e), e);
        }
    }
}
