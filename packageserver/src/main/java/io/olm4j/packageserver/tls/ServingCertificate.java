package io.olm4j.packageserver.tls;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/** Gives each new handshake the latest identity. A handshake that has begun keeps the one it chose. */
final class ServingCertificate extends X509ExtendedKeyManager {
    private int generation;
    private TlsIdentity current;
    private TlsIdentity previous;

    ServingCertificate(TlsIdentity first) {
        current = first;
        previous = first;
    }

    synchronized void replace(TlsIdentity next) {
        generation++;
        previous = current;
        current = next;
    }

    @Override
    public synchronized @Nullable String chooseEngineServerAlias(
            String keyType, Principal @Nullable [] issuers, @Nullable SSLEngine engine) {
        return keyType.equals(current.key().getAlgorithm()) ? Integer.toString(generation) : null;
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
        return identity(alias).chain().toArray(X509Certificate[]::new);
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return identity(alias).key();
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
        return chooseEngineServerAlias(keyType, issuers, null);
    }

    @Override
    public String @Nullable [] getServerAliases(String keyType, Principal[] issuers) {
        String alias = chooseEngineServerAlias(keyType, issuers, null);
        return alias == null ? null : new String[] {alias};
    }

    @Override
    public String @Nullable [] getClientAliases(String keyType, Principal[] issuers) {
        return null;
    }

    @Override
    public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
        return null;
    }

    private synchronized TlsIdentity identity(String alias) {
        return alias.equals(Integer.toString(generation)) ? current : previous;
    }
}
