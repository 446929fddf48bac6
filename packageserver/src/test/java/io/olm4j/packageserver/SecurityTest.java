package io.olm4j.packageserver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.packageserver.manifest.JsonEncoder;
import io.olm4j.testing.TestApiServer;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SecurityTest extends ServerTest {

    @Test
    void onlyHealthIsOpenToAnyone() throws Exception {
        for (String path : List.of("/healthz", "/livez", "/readyz")) {
            RestAssured.given()
                    .relaxedHTTPSValidation()
                    .get("https://127.0.0.1:" + Caller.mainPort() + path)
                    .then()
                    .statusCode(200);
        }
        Caller nobody = Caller.anonymous();
        for (String path :
                List.of(list, "/apis", "/metrics", "/metrics/", "/q/health", "/openapi/v2", "/healthz/../metrics")) {
            assertThat(nobody.status(path)).as(path).isEqualTo(403);
        }
    }

    @Test
    void identityHeadersCountOnlyFromTheFrontProxy() throws Exception {
        Certificate proxies = Certificate.ofCluster("front-proxy-ca");
        Certificate foreign =
                Certificate.client("foreign", "/CN=front-proxy-client", Certificate.authority("other-ca"));
        Certificate misnamed = Certificate.client("misnamed", "/CN=other-proxy", proxies);
        Certificate serverOnly =
                Certificate.issue("server-only", "/CN=front-proxy-client", proxies, "extendedKeyUsage=serverAuth");
        Certificate ordinary = Certificate.client("ordinary", "/CN=front-proxy-client", Certificate.ofCluster("ca"));

        assertThat(asRoot(proxy()).status(list)).isEqualTo(200);
        assertThat(asRoot(Caller.anonymous()).text(list)).contains("\"code\":403", "system:anonymous");
        assertThat(asRoot(Caller.presenting(foreign)).status(list)).isEqualTo(401);
        assertThat(asRoot(Caller.presenting(misnamed)).status(list)).isEqualTo(401);
        assertThat(asRoot(Caller.presenting(serverOnly)).status(list)).isEqualTo(401);
        assertThat(asRoot(Caller.presenting(ordinary)).text(list)).contains("\"code\":403", "front-proxy-client");
        assertThat(proxy().status(list)).isEqualTo(401);
    }

    @Test
    void rightsInOneNamespaceReachNoOther() throws Exception {
        grant("User", "alice");
        Caller alice = proxy().with("X-Remote-User", "alice");

        assertThat(alice.status(list)).isEqualTo(200);
        assertThat(alice.status("/apis")).isEqualTo(200);
        assertThat(alice.status("/metrics")).isEqualTo(403);
        assertThat(alice.status(Caller.packagesIn(""))).isEqualTo(403);
        assertThat(alice.status(list + "/../../default/packagemanifests")).isEqualTo(403);
        assertThat(alice.status(Caller.packagesIn("default") + "?watch=true")).isEqualTo(403);
        assertThat(JsonEncoder.decode(alice.get(Caller.packagesIn("default") + "/kettle/icon")
                                .body())
                        .path("message")
                        .asText())
                .isEqualTo(
                        "packagemanifests.packages.operators.coreos.com \"kettle\" is forbidden: User \"alice\" cannot get "
                                + "resource \"packagemanifests/icon\" in API group \"packages.operators.coreos.com\" in the namespace \"default\"");
    }

    @Test
    void aRoleForOneNameShowsNoOther() throws Exception {
        localCatalog("kettle", "toaster");
        apply("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: Role
                metadata: {name: one, namespace: %1$s}
                rules: [{apiGroups: ["*"], resources: [packagemanifests], resourceNames: [kettle], verbs: [list]}]
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: one, namespace: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: one}
                subjects: [{kind: User, name: bob}]
                """, namespace);
        Caller bob = proxy().with("X-Remote-User", "bob");

        eventually(() -> assertThat(bob.names(list + "?fieldSelector=metadata.name=kettle"))
                .containsExactly("kettle@local"));
        assertThat(bob.status(list)).isEqualTo(403);
        assertThat(bob.status(list + "?fieldSelector=metadata.name=toaster")).isEqualTo(403);
        assertThat(bob.status(list + "?fieldSelector=metadata.name=kettle&watch=true"))
                .isEqualTo(403);
    }

    @Test
    void aClientCertificateGivesTheUserAndEveryGroup() throws Exception {
        grant("Group", "cooks");
        Certificate authority = Certificate.ofCluster("ca");

        for (String subject : List.of("/O=guests/O=cooks/CN=carol", "/O=cooks+O=guests/CN=dave")) {
            assertThat(Caller.presenting(Certificate.client("cook", subject, authority))
                            .status(list))
                    .as(subject)
                    .isEqualTo(200);
        }
        assertThat(Caller.presenting(Certificate.client("guest", "/O=guests/CN=erin", authority))
                        .status(list))
                .isEqualTo(403);
    }

    @Test
    void aTokenHoldsUntilItExpires() throws Exception {
        grant("User", "system:serviceaccount:olm:packageserver");
        Caller caller = Caller.anonymous();

        assertThat(caller.with("Authorization", "Bearer " + token(3600)).status(list))
                .isEqualTo(200);
        assertThat(caller.with("Authorization", "Bearer " + token(-3600)).status(list))
                .isEqualTo(401);
        assertThat(caller.with("Authorization", "Bearer nonsense").status(list)).isEqualTo(401);
    }

    @Test
    void whenTheApiServerCannotBeAskedTheAnswerIsNo() throws Exception {
        grant("User", "frank");
        Caller frank = proxy().with("X-Remote-User", "frank");
        try (KubernetesClient cutOff = new KubernetesClientBuilder()
                        .withConfig(new ConfigBuilder(TestApiServer.running().config())
                                .withMasterUrl("https://127.0.0.1:" + Installation.freePort())
                                .withRequestRetryBackoffLimit(0)
                                .build())
                        .build();
                Replica replica = new Replica(cutOff)) {
            eventually(() -> assertThat(replica.ready()).isTrue());

            assertThat(frank.status(list)).isEqualTo(200);
            assertThat(frank.at(replica.port()).text(list)).contains("\"code\":503", "cannot ask the API server");
        }
    }

    @Test
    void theClustersAuthoritiesChangeForOpenConnectionsToo() throws Exception {
        Certificate next = Certificate.authority("next-ca");
        Caller caller = Caller.presenting(Certificate.client("newcomer", "/O=system:masters/CN=grace", next));
        String usual = Files.readString(Certificate.ofCluster("ca").file());
        assertThat(caller.status(list)).isEqualTo(401);

        setClientAuthorities(usual + Files.readString(next.file()));
        eventually(() -> assertThat(caller.status(list)).isEqualTo(200));

        setClientAuthorities(usual);
        eventually(() -> assertThat(caller.status(list)).isEqualTo(401));
    }

    @Test
    void aNewServingCertificateIsTakenUp() throws Exception {
        Certificate serving = Certificate.ofCluster("serving");
        Certificate next = Certificate.issue("next", "/CN=second", Certificate.ofCluster("ca"), Installation.HOSTS);
        assertThat(Files.readString(next.key())).contains("BEGIN EC PRIVATE KEY");
        assertThat(servedName()).isEqualTo("CN=first");

        Files.move(next.file(), serving.file(), StandardCopyOption.ATOMIC_MOVE);
        Files.move(next.key(), serving.key(), StandardCopyOption.ATOMIC_MOVE);

        eventually(() -> assertThat(servedName()).isEqualTo("CN=second"));
        assertThat(admin.status(list)).isEqualTo(200);
    }

    @Test
    void nothingCanBeWrittenAndNobodyImpersonated() throws Exception {
        for (String method : List.of("POST", "PUT", "PATCH", "DELETE")) {
            assertThat(admin.send(method, list + "/kettle", HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(405);
        }
        assertThat(admin.with("Impersonate-User", "alice").status(list)).isEqualTo(400);
    }

    @Test
    void itsOwnAccountReadsNoSecretsAndWritesNothing() {
        KubernetesClient account = Replica.bean(KubernetesClient.class);

        assertThatThrownBy(() -> account.secrets().inNamespace("olm").list()).hasMessageContaining("forbidden");
        assertThatThrownBy(() -> account.configMaps().inNamespace("kube-system").list())
                .hasMessageContaining("forbidden");
        assertThatThrownBy(() -> account.resources(CatalogSource.class)
                        .inNamespace("olm")
                        .withName("any")
                        .delete())
                .hasMessageContaining("forbidden");
    }

    private static Caller proxy() throws Exception {
        return Caller.presenting(Certificate.ofCluster("front-proxy-client"));
    }

    private static Caller asRoot(Caller caller) {
        return caller.with("X-Remote-User", "root").with("X-Remote-Group", "system:masters");
    }

    private static String servedName() throws Exception {
        return Caller.anonymous()
                .get("/healthz")
                .sslSession()
                .orElseThrow()
                .getPeerPrincipal()
                .getName();
    }

    private void setClientAuthorities(String pem) {
        cluster.configMaps()
                .inNamespace("kube-system")
                .withName("extension-apiserver-authentication")
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        "{\"data\": {\"client-ca-file\": " + JsonEncoder.quote(pem) + "}}");
    }

    /** Signed with the test cluster's own key, since the API server issues no token for less than ten minutes. */
    private String token(long secondsLeft) throws Exception {
        ServiceAccount account = cluster.serviceAccounts()
                .inNamespace("olm")
                .withName("packageserver")
                .require();
        String claims = """
                {"iss": "%1$s", "aud": ["%1$s"], "sub": "system:serviceaccount:olm:packageserver", "exp": %2$d,
                 "kubernetes.io": {"namespace": "olm", "serviceaccount": {"name": "packageserver", "uid": "%3$s"}}}
                """.formatted(
                        "https://kubernetes.default.svc.cluster.local",
                        Instant.now().getEpochSecond() + secondsLeft,
                        account.getMetadata().getUid());
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String content = base64.encodeToString("{\"alg\":\"RS256\"}".getBytes(UTF_8)) + "."
                + base64.encodeToString(claims.getBytes(UTF_8));
        String key = Files.readString(Certificate.ofCluster("service-accounts").key())
                .replaceAll("-----.*-----", "");
        Signature signer = Signature.getInstance("SHA256withRSA");
        signer.initSign(KeyFactory.getInstance("RSA")
                .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(key))));
        signer.update(content.getBytes(UTF_8));
        return content + "." + base64.encodeToString(signer.sign());
    }
}
