package io.olm4j.image;

import io.olm4j.document.Printable;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Decides which registry certificates are trusted. */
final class RegistryTls {
    /** Where the families of Linux keep their authorities. A native executable has only those of its builder. */
    private static final List<String> SYSTEM_FILES =
            List.of("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem");

    private RegistryTls() {}

    /** Trusts the authorities in the given PEM file, and those of {@code SSL_CERT_FILE}, the system or the runtime. */
    static SSLContext context(boolean skipVerify, @Nullable Path authorities) throws ImageException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, skipVerify ? new TrustManager[] {new TrustEveryone()} : trust(authorities), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new ImageException(ImageException.Kind.UNTRUSTED, "cannot set up TLS: " + e, e);
        }
    }

    private static TrustManager[] trust(@Nullable Path extra) throws GeneralSecurityException, ImageException {
        List<Certificate> trusted = new ArrayList<>(usualAuthorities());
        if (extra != null) {
            trusted.addAll(read(extra));
        }
        KeyStore store = KeyStore.Builder.newInstance("PKCS12", null, new KeyStore.PasswordProtection(null))
                .getKeyStore();
        for (Certificate authority : trusted) {
            store.setCertificateEntry("authority-" + store.size(), authority);
        }
        return managers(store);
    }

    private static List<Certificate> usualAuthorities() throws GeneralSecurityException, ImageException {
        Optional<Path> file = Stream.concat(
                        Stream.ofNullable(System.getenv("SSL_CERT_FILE"))
                                .filter(name -> !name.isEmpty())
                                .map(Path::of),
                        SYSTEM_FILES.stream().map(Path::of).filter(Files::isReadable))
                .findFirst();
        return file.isPresent()
                ? read(file.get())
                : List.of(((X509TrustManager) managers(null)[0]).getAcceptedIssuers());
    }

    private static List<Certificate> read(Path file) throws ImageException {
        try (InputStream pem = new BufferedInputStream(Files.newInputStream(file))) {
            return List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(pem));
        } catch (IOException | CertificateException e) {
            String reason = e instanceof IOException failure ? Printable.reason(failure) : e.getMessage();
            throw new ImageException(ImageException.Kind.UNTRUSTED, file + ": cannot read certificates: " + reason, e);
        }
    }

    private static TrustManager[] managers(@Nullable KeyStore authorities) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(authorities);
        return factory.getTrustManagers();
    }

    /** The extended kind of trust manager also takes over the check of the host name. */
    private static final class TrustEveryone extends X509ExtendedTrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
