package io.olm4j.olmoperator.copiedcsv;

import static io.olm4j.testing.MadeUpBundle.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.json.JsonTrees;
import io.olm4j.olmoperator.operatorgroup.GroupScenario;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CopiedCsvsTest extends GroupScenario {
    private static final String DISPLAY_NAME = "/spec/displayName";
    private static final String VERSION = "/metadata/resourceVersion";

    @Test
    void aNewNamespaceGetsItsCopyInTwoWritesAndMoreOnlyWhenItsContentChanges() {
        String home = namespace();
        group(home, "");
        Key csv = succeeded(operator(home));
        List<String> writes = new CopyOnWriteArrayList<>();
        Key copy = new Key(name, name);
        try (var _ = client.resources(ClusterServiceVersion.class)
                .inNamespace(name)
                .withName(name)
                .withResourceVersion(text(Kind.CSV, csv, VERSION))
                .watch(recorder(writes))) {
            create(Kind.NAMESPACE, Key.clusterScoped(name), "{}");
            succeeded(copy);
            JsonNode shown = read(Kind.CSV, copy);
            assertThat(shown.path("spec")).isEqualTo(read(Kind.CSV, csv).path("spec"));
            assertThat(shown.at("/status/message").asText())
                    .isEqualTo("The operator is running in " + home + " but is managing this namespace");
            assertThat(shown.at("/metadata/finalizers")).isEmpty();
            assertThat(JsonTrees.textMap(shown.at("/metadata/annotations")))
                    .isEqualTo(Map.of("olm.operatorGroup", "group", "olm.operatorNamespace", home));

            api.patch(Kind.CSV, csv, yaml("metadata: {labels: {operators.coreos.com/" + name + ": ''}}"));
            api.patchStatus(Kind.CSV, csv, yaml("status: {lastUpdateTime: '2030-01-01T00:00:00Z'}"));
            api.patch(Kind.CSV, csv, yaml("spec: {displayName: Renamed}"));
            eventually(() -> assertThat(writes).containsExactly("Test null", "Test Copied", "Renamed Copied"));
        }
        assertThat(labels(Kind.CSV, copy)).isEqualTo(Map.of("olm.copiedFrom", home));
    }

    @Test
    void aCopyIsRestoredAndGoesWithItsTargetOrItsOriginal() {
        Key copy = new Key(namespace(), name);
        Key other = new Key(namespace(), name);
        Key group = group(namespace(), targeting(copy.namespace(), other.namespace()));
        Key csv = succeeded(operator(group.namespace()));
        succeeded(copy);

        api.patch(Kind.CSV, copy, yaml("spec: {displayName: Edited}"));
        awaitText(Kind.CSV, copy, DISPLAY_NAME, "Test");
        api.patchStatus(Kind.CSV, copy, yaml("status: {phase: Failed}"));
        succeeded(copy);
        for (String time : List.of("2001-01-01T00:00:00Z", "2101-01-01T00:00:00Z")) {
            api.patchStatus(Kind.CSV, copy, yaml("status: {lastUpdateTime: '" + time + "'}"));
            awaitText(Kind.CSV, copy, "/status/lastUpdateTime", text(Kind.CSV, csv, "/status/lastUpdateTime"));
        }
        api.patch(Kind.CSV, copy, yaml("metadata: {labels: null}"));
        awaitText(Kind.CSV, copy, "/metadata/labels/olm.copiedFrom", csv.namespace());
        api.delete(Kind.CSV, copy);
        succeeded(copy);

        succeeded(other);
        retarget(group, other.namespace());
        awaitAbsent(Kind.CSV, copy);
        api.delete(Kind.CSV, csv);
        awaitAbsent(Kind.CSV, other);
    }

    @Test
    void aCopyWhoseOriginalWentUnseenIsRemoved() {
        Key orphan = new Key(namespace(), name);
        create(Kind.CSV, orphan, """
                metadata: {labels: {olm.copiedFrom: gone}}
                spec: {displayName: Test, install: {strategy: deployment}}
                """);
        awaitAbsent(Kind.CSV, orphan);
    }

    @Test
    void anOriginalOfTheSameNameIsNeverOverwritten() {
        String theirs = namespace();
        group(theirs, targeting(theirs));
        Key original = succeeded(operator(theirs));
        String version = text(Kind.CSV, original, VERSION);

        String bystander = namespace();
        Key group = group(namespace(), targeting(theirs, bystander));
        Key namesake = succeeded(operator(group.namespace()));
        succeeded(new Key(bystander, name));
        api.delete(Kind.CSV, namesake);
        awaitAbsent(Kind.CSV, new Key(bystander, name));

        assertThat(text(Kind.CSV, original, VERSION)).isEqualTo(version);
    }

    @Test
    void theConfigTurnsOffTheCopiesOfGlobalOperatorsOnly() {
        Key globalCopy = new Key(namespace(), name);
        Key global = succeeded(operator(group(namespace(), "").namespace()));
        Key local =
                new Key(group(namespace(), targeting(globalCopy.namespace())).namespace(), name + "-local");
        create(Kind.CSV, local, "spec: " + read(Kind.CSV, global).path("spec"));
        Key localCopy = succeeded(new Key(globalCopy.namespace(), local.name()));
        succeeded(globalCopy);

        try {
            create(Kind.OLM_CONFIG, CopiedCsvs.CONFIG, "spec: {features: {disableCopiedCSVs: true}}");
            awaitText(Kind.OLM_CONFIG, CopiedCsvs.CONFIG, "/status/conditions/0/status", "True");
            assertThat(api.get(Kind.CSV, globalCopy)).isEmpty();
            assertThat(api.get(Kind.CSV, localCopy)).isPresent();
            assertThat(events(global, "DisabledCopiedCSVs")).hasSize(1);

            api.patch(Kind.OLM_CONFIG, CopiedCsvs.CONFIG, yaml("spec: {features: {disableCopiedCSVs: false}}"));
            awaitText(Kind.OLM_CONFIG, CopiedCsvs.CONFIG, "/status/conditions/0/reason", "CopiedCSVsEnabled");
            assertThat(events(global, "DisabledCopiedCSVs")).isEmpty();
            succeeded(globalCopy);

            api.patch(Kind.OLM_CONFIG, CopiedCsvs.CONFIG, yaml("spec: {features: {disableCopiedCSVs: true}}"));
            awaitText(Kind.OLM_CONFIG, CopiedCsvs.CONFIG, "/status/conditions/0/status", "True");
            assertThat(events(global, "DisabledCopiedCSVs")).hasSize(1);
            api.delete(Kind.OLM_CONFIG, CopiedCsvs.CONFIG);
            awaitAbsent(Kind.EVENT, new Key(global.namespace(), global.name() + ".copies-disabled"));
            succeeded(globalCopy);
        } finally {
            api.delete(Kind.OLM_CONFIG, CopiedCsvs.CONFIG);
        }
    }

    private static Watcher<ClusterServiceVersion> recorder(List<String> writes) {
        return new Watcher<>() {
            @Override
            public void eventReceived(Action action, ClusterServiceVersion copy) {
                writes.add(copy.spec().displayName() + " " + copy.status().reason());
            }

            @Override
            public void onClose(WatcherException cause) {
                writes.add(cause.toString());
            }
        };
    }
}
