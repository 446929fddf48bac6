package io.olm4j.olmoperator.csv.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.WebhookDefinition;
import io.olm4j.csv.Csv;
import io.olm4j.csv.CsvValidation;
import io.olm4j.csv.DeploymentOverrides;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.document.Documents;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.csv.certificates.Keyring;
import io.olm4j.olmoperator.testing.Manifests;
import io.olm4j.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CorpusTest {
    @Test
    void everyPublishedOperatorIsValidAndGetsItsDeploymentsAndWebhooks() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(Corpus.bundles().resolve("registry-v1"))) {
            files = all.filter(file -> file.getFileName().toString().contains("clusterserviceversion"))
                    .toList();
        }
        assertThat(files).isNotEmpty();
        for (Path file : files) {
            ObjectNode tree = (ObjectNode) Documents.readOne(Files.readAllBytes(file), file.toString());
            tree.withObject("/metadata").put("namespace", "ns");
            Csv csv = Manifests.model(tree);
            assertThat(csv.strategyFault().or(() -> CsvValidation.ofWebhooks(csv.spec())))
                    .as("%s", file)
                    .isEmpty();

            Map<String, Keyring> keyrings = ServingDeployment.of(csv).stream()
                    .collect(Collectors.toMap(
                            ServingDeployment::name, server -> Keyring.issue(server.hosts(), "", "", Instant.EPOCH)));
            List<DesiredObject> wanted = DesiredCsvObjects.of(
                            csv, keyrings, DeploymentOverrides.NONE, JsonTrees.object(), Manifests.NO_OBJECTS)
                    .wanted();

            assertThat(wanted).as("%s", file).allMatch(item -> item.isMetBy(item.object()));
            assertThat(wanted)
                    .filteredOn(item -> item.kind().equals(Kind.DEPLOYMENT))
                    .hasSameSizeAs(csv.spec().install().deployments());
            assertThat(wanted)
                    .filteredOn(item -> item.object().has("webhooks"))
                    .hasSameSizeAs(csv.spec().webhookdefinitions().stream()
                            .filter(webhook -> webhook.type() != WebhookDefinition.Type.CONVERSION)
                            .toList());
        }
    }
}
