package io.olm4j.packageserver.security;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** A bundle of CAs that vouch for clients. */
final class ClientAuthority {
    private static final int MOST_REMEMBERED = 256;

    private final List<X509Certificate> roots;
    private final Map<List<X509Certificate>, Instant> vouchedUntil = new ConcurrentHashMap<>();

    private ClientAuthority(List<X509Certificate> roots) {
        this.roots = roots;
    }

    static ClientAuthority none() {
        return new ClientAuthority(List.of());
    }

    static ClientAuthority parse(String pem) throws CertificateException {
        return new ClientAuthority(CertificateFactory.getInstance("X.509")
                .generateCertificates(new ByteArrayInputStream(pem.strip().getBytes(StandardCharsets.UTF_8)))
                .stream()
                .map(X509Certificate.class::cast)
                .toList());
    }

    /** Whether the chain leads to one of the CAs, is valid now, and is meant for a client. */
    boolean vouchesFor(List<X509Certificate> chain, Instant now) {
        if (now.isBefore(vouchedUntil.getOrDefault(chain, Instant.MIN))) {
            return true;
        }
        // The JDK does not look at the dates of a certificate that it is told to trust.
        List<X509Certificate> current =
                roots.stream().filter(root -> validAt(root, now)).toList();
        if (current.isEmpty() || !validAt(chain.getFirst(), now) || !verifies(chain, current)) {
            return false;
        }
        if (vouchedUntil.size() >= MOST_REMEMBERED) {
            vouchedUntil.clear();
        }
        Stream.concat(chain.stream(), current.stream())
                .map(certificate -> certificate.getNotAfter().toInstant())
                .min(Comparator.naturalOrder())
                .ifPresent(expiry -> vouchedUntil.put(chain, expiry));
        return true;
    }

    private static boolean validAt(X509Certificate certificate, Instant now) {
        return !now.isBefore(certificate.getNotBefore().toInstant())
                && now.isBefore(certificate.getNotAfter().toInstant());
    }

    private static boolean verifies(List<X509Certificate> chain, List<X509Certificate> roots) {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (X509Certificate root : roots) {
                store.setCertificateEntry(Integer.toString(store.size()), root);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
            factory.init(store);
            ((X509TrustManager) factory.getTrustManagers()[0])
                    .checkClientTrusted(chain.toArray(X509Certificate[]::new), "UNKNOWN");
            return true;
        } catch (GeneralSecurityException | IOException _) {
            return false;
        }
    }
}
