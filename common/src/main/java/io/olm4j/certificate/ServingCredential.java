package io.olm4j.certificate;

import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A serving certificate with its key and the certificate of its authority, all in PEM. */
public record ServingCredential(String ca, String certificate, String key) {
    private static final int DNS_NAME = 2;

    /**
     * The time in which it can be used.
     *
     * @param hosts the names that the certificate is for
     */
    public record Validity(Instant from, Instant until, Set<String> hosts) {
        public boolean covers(List<String> wanted, Instant now) {
            return !now.isBefore(from) && now.isBefore(until) && hosts.containsAll(wanted);
        }
    }

    /** Nothing if a part cannot be read, or the three do not belong together. */
    public Optional<Validity> verify() {
        List<X509Certificate> authorities = Pem.certificates(ca);
        List<X509Certificate> chain = Pem.certificates(certificate);
        if (authorities.isEmpty() || chain.isEmpty()) {
            return Optional.empty();
        }
        X509Certificate authority = authorities.getFirst();
        X509Certificate server = chain.getFirst();
        try {
            server.verify(authority.getPublicKey());
            if (!keyFits(server)) {
                return Optional.empty();
            }
            Set<String> hosts = Stream.ofNullable(server.getSubjectAlternativeNames())
                    .flatMap(Collection::stream)
                    .filter(name -> name.getFirst().equals(DNS_NAME))
                    .map(name -> name.get(1).toString())
                    .collect(Collectors.toUnmodifiableSet());
            return Optional.of(new Validity(
                    Collections.max(List.of(
                            authority.getNotBefore().toInstant(),
                            server.getNotBefore().toInstant())),
                    Collections.min(List.of(
                            authority.getNotAfter().toInstant(),
                            server.getNotAfter().toInstant())),
                    hosts));
        } catch (GeneralSecurityException | IllegalArgumentException unsound) {
            return Optional.empty();
        }
    }

    /** A SEC1 key ends with its public point. */
    private boolean keyFits(X509Certificate server) {
        String point = HexFormat.of().formatHex(CertificateIssuer.point(server.getPublicKey()));
        return Pem.blocks(Pem.EC_KEY, key).stream()
                .anyMatch(der -> HexFormat.of().formatHex(der).endsWith(point));
    }

    @Override
    public String toString() {
        return "Credential[" + certificate + "]";
    }
}
