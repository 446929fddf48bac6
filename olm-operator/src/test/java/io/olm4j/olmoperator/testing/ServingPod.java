package io.olm4j.olmoperator.testing;

import static io.olm4j.testing.MadeUpBundle.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.olm4j.api.Kind;
import io.olm4j.certificate.ServingCredential;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECPrivateKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;

/**
 * Stands in for an operator's pods: serves webhooks and an aggregated API on loopback, where the real API server calls
 * it through an ExternalName Service. Like most operators, it reads its certificate only when a pod starts.
 */
public final class ServingPod implements AutoCloseable {
    private final Tenant tenant;
    private final String deployment;
    private final HttpsServer server;
    private final AtomicInteger admissions = new AtomicInteger();
    private final Identity identity = new Identity();
    private volatile int discoveryStatus = 200;

    public ServingPod(Tenant tenant, String deployment) throws IOException, GeneralSecurityException {
        this.tenant = tenant;
        this.deployment = deployment;
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(new KeyManager[] {identity}, null, null);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/", this::answer);
        server.setExecutor(Thread.ofVirtual()::start);
        server.start();
        tenant.create(Kind.SERVICE, deployment + "-service", Manifests.LOOPBACK_SERVICE);
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public int admissions() {
        return admissions.get();
    }

    public void answerDiscoveryWith(int status) {
        discoveryStatus = status;
    }

    /** Starts each pod that is waiting. */
    public void startPods() throws GeneralSecurityException {
        for (ObjectNode pod : tenant.pods()) {
            if (!JsonTrees.isTrue(JsonTrees.condition(pod, "Ready"))) {
                identity.load(Keyring.of(tenant.get(Kind.SECRET, deployment + "-service-cert"))
                        .current());
                tenant.setReady(pod, true);
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String request = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        int status = 200;
        ObjectNode body;
        if (!request.isEmpty()) {
            body = review(JsonTrees.parseObject(request));
        } else if (path.matches("/apis/[^/]+/v1")) {
            status = discoveryStatus;
            body = yaml(
                    "{kind: APIResourceList, apiVersion: v1, groupVersion: %s, resources: [{name: gadgets, kind: Gadget, verbs: [get]}]}",
                    path.substring("/apis/".length()));
        } else {
            status = 404;
            body = JsonTrees.object();
        }
        byte[] bytes = body.toString().getBytes(StandardCharsets.UTF_8);
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        // So that every call checks the certificate anew.
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    private ObjectNode review(ObjectNode review) {
        JsonNode request = review.remove("request");
        ObjectNode response = review.putObject("response").set("uid", request.get("uid"));
        if (request.has("desiredAPIVersion")) {
            response.putObject("result").put("status", "Success");
            request.path("objects")
                    .forEach(object -> response.withArrayProperty("convertedObjects")
                            .add(((ObjectNode) object).<JsonNode>set("apiVersion", request.get("desiredAPIVersion"))));
        } else {
            response.put("allowed", true);
            admissions.incrementAndGet();
        }
        return review;
    }

    /** Presents the credential that was loaded last. Its alias keeps key and certificate together in a handshake. */
    private static final class Identity extends X509ExtendedKeyManager {
        private final List<KeyStore.PrivateKeyEntry> loaded = new CopyOnWriteArrayList<>();

        void load(ServingCredential credential) throws GeneralSecurityException {
            byte[] sec1 = Base64.getMimeDecoder().decode(credential.key().replaceAll("-----[A-Z ]+-----", ""));
            X509Certificate certificate = (X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(
                            new ByteArrayInputStream(credential.certificate().getBytes(StandardCharsets.UTF_8)));
            ECPrivateKeySpec key = new ECPrivateKeySpec(
                    new BigInteger(1, sec1, 7, 32), ((ECPublicKey) certificate.getPublicKey()).getParams());
            loaded.add(new KeyStore.PrivateKeyEntry(
                    KeyFactory.getInstance("EC").generatePrivate(key), new X509Certificate[] {certificate}));
        }

        @Override
        public String chooseEngineServerAlias(String keyType, Principal[] issuers, SSLEngine engine) {
            return keyType.equals("EC") && !loaded.isEmpty() ? Integer.toString(loaded.size() - 1) : null;
        }

        @Override
        public X509Certificate[] getCertificateChain(String alias) {
            return new X509Certificate[] {
                (X509Certificate) loaded.get(Integer.parseInt(alias)).getCertificate()
            };
        }

        @Override
        public PrivateKey getPrivateKey(String alias) {
            return loaded.get(Integer.parseInt(alias)).getPrivateKey();
        }

        @Override
        public String[] getClientAliases(String keyType, Principal[] issuers) {
            return null;
        }

        @Override
        public String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
            return null;
        }

        @Override
        public String[] getServerAliases(String keyType, Principal[] issuers) {
            return null;
        }

        @Override
        public String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
            return null;
        }
    }
}
