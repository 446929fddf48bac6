package io.olm4j.nativeimage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReflectionEntryTest {

    @ParameterizedTest
    @CsvSource(textBlock = """
            io.olm4j.api.subscription.SubscriptionSpec, true
            io.fabric8.kubernetes.api.model.ObjectMeta, true
            io.fabric8.kubernetes.api.model.rbac.PolicyRule, true
            io.fabric8.kubernetes.api.model.runtime.RawExtension, true
            io.fabric8.kubernetes.client.Config$ExecCredential, true
            com.google.protobuf.DescriptorProtos$FieldOptions$Builder, true
            com.google.protobuf.Struct, true
            io.fabric8.kubernetes.api.model.ObjectMetaFluent$OwnerReferencesNested, false
            io.fabric8.kubernetes.api.model.apps.Deployment, false
            io.fabric8.kubernetes.api.model.PodSpec, false
            io.fabric8.kubernetes.client.impl.KubernetesClientImpl, false
            com.google.protobuf.DescriptorProtos$FeatureSetDefaults, false
            """)
    void onlyMethodsThatAreCalledByReflectionAreKept(String name, boolean kept) throws IOException {
        ReflectionEntry entry = read("{'name': '" + name + "', 'allDeclaredMethods': true}");
        assertThat(entry.isNeeded() && entry.needsAllMethods()).isEqualTo(kept);
    }

    @Test
    void aKeyThatWouldBeLostStopsTheBuild() {
        assertThatIOException()
                .isThrownBy(() -> read("{'name': 'a.B', 'unsafeAllocated': true}"))
                .withMessageContaining("unsafeAllocated");
    }

    private static ReflectionEntry read(String entry) throws IOException {
        byte[] json = ("[" + entry.replace('\'', '"') + "]").getBytes(UTF_8);
        return ReflectionEntry.readAll(new ByteArrayInputStream(json)).getFirst();
    }
}
