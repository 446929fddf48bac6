package io.olm4j.olmoperator.csv.certificates;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.certificate.CertificateIssuer;
import io.olm4j.certificate.ServingCredential;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.csv.certificates.Keyring.Step;
import io.olm4j.testing.Command;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyringTest {
    private static final List<String> HOSTS = List.of("app-service.ns", "app-service.ns.svc");
    private static final Instant ISSUED = Instant.parse("2030-01-01T00:00:00Z");

    private final Keyring first = Keyring.issue(HOSTS, "", "", ISSUED);

    @Test
    void aRotationStartsWellBeforeExpiryAndTrustsEveryCertificateThatAPodMayHold() {
        Instant due = ISSUED.plus(Duration.ofDays(640));
        assertThat(first.due(HOSTS, "", true, due.minusSeconds(1))).isEmpty();
        assertThat(first.due(HOSTS, "", true, due)).contains(Step.STAGE);

        Keyring staged = stored(first.after(Step.STAGE, HOSTS, "", due));
        assertThat(staged.current()).isEqualTo(first.current());
        assertThat(staged.due(HOSTS, "", false, due)).isEmpty();
        assertThat(staged.due(HOSTS, "", true, due)).contains(Step.SWITCH);

        Keyring switched = stored(staged.after(Step.SWITCH, HOSTS, "", due));
        assertThat(switched.caHash()).isNotEqualTo(first.caHash());
        assertThat(trusted(staged))
                .isEqualTo(trusted(switched))
                .isEqualTo(first.current().ca() + switched.current().ca());
        assertThat(switched.due(HOSTS, "", false, due)).isEmpty();
        assertThat(switched.due(HOSTS, "", true, due)).contains(Step.RETIRE);

        Keyring retired = stored(switched.after(Step.RETIRE, HOSTS, "", due));
        assertThat(trusted(retired)).isEqualTo(switched.current().ca());
        assertThat(retired.data().fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("tls.crt", "tls.key", "olmCAKey");
        assertThat(retired.due(HOSTS, "", true, due)).isEmpty();
    }

    @Test
    void eachNewRequestAsksForOneRotation() {
        Keyring asked = stored(Keyring.issue(HOSTS, "", "one", ISSUED));

        assertThat(asked.due(HOSTS, "one", true, ISSUED)).isEmpty();
        assertThat(asked.due(HOSTS, "", true, ISSUED)).isEmpty();
        assertThat(asked.due(HOSTS, "two", true, ISSUED)).contains(Step.STAGE);
    }

    @Test
    void anExpiredOrMisnamedCertificateIsReplacedAtOnce() {
        assertThat(first.due(HOSTS, "", false, ISSUED.plus(CertificateIssuer.LIFETIME)))
                .contains(Step.ISSUE);
        assertThat(first.due(List.of("other.ns"), "", false, ISSUED)).contains(Step.ISSUE);
    }

    @Test
    void partsThatDoNotBelongTogetherAreUnsound() {
        ServingCredential own = first.current();
        ServingCredential other = CertificateIssuer.issue(HOSTS, ISSUED);

        assertThat(new ServingCredential(other.ca(), own.certificate(), own.key()).verify())
                .isEmpty();
        assertThat(new ServingCredential(own.ca(), own.certificate(), other.key()).verify())
                .isEmpty();
        assertThat(new ServingCredential(own.ca(), own.certificate().replace("MII", "AAA"), own.key()).verify())
                .isEmpty();
    }

    @Test
    void datesAreRightOnBothSidesOf2050() {
        Instant now = Instant.parse("2049-06-01T00:00:00Z");

        assertThat(CertificateIssuer.issue(HOSTS, now).verify())
                .contains(new ServingCredential.Validity(
                        now.minusSeconds(3600), now.plus(CertificateIssuer.LIFETIME), Set.copyOf(HOSTS)));
    }

    @Test
    void opensslAcceptsTheChainAndTheKey(@TempDir Path folder) throws IOException {
        ServingCredential credential = CertificateIssuer.issue(HOSTS, Instant.now());
        Path ca = Files.writeString(folder.resolve("ca.crt"), credential.ca());
        Path certificate = Files.writeString(folder.resolve("tls.crt"), credential.certificate());
        Path key = Files.writeString(folder.resolve("tls.key"), credential.key());

        Command.run(
                        "openssl",
                        "verify",
                        "-x509_strict",
                        "-purpose",
                        "sslserver",
                        "-verify_hostname",
                        HOSTS.getLast(),
                        "-CAfile",
                        ca,
                        certificate)
                .successfulOutput();
        assertThat(Command.run("openssl", "pkey", "-check", "-pubout", "-in", key)
                        .successfulOutput())
                .contains(Command.run("openssl", "x509", "-noout", "-pubkey", "-in", certificate)
                        .successfulOutput());
    }

    private static Keyring stored(Keyring keyring) {
        ObjectNode secret = JsonTrees.object().set("data", keyring.data());
        secret.putObject("metadata").set("annotations", JsonTrees.object(keyring.annotations()));
        return Keyring.of(secret);
    }

    private static String trusted(Keyring keyring) {
        return new String(Base64.getDecoder().decode(keyring.caBundle()), StandardCharsets.UTF_8);
    }
}
