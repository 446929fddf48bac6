package io.olm4j.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.document.Documents;
import io.olm4j.version.Version;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubeVersionFitTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1.33 | {apiVersion: admissionregistration.k8s.io/v1beta1, kind: ValidatingAdmissionPolicy} |
        1.34 | {apiVersion: admissionregistration.k8s.io/v1beta1, kind: ValidatingAdmissionPolicy} | gone from 1.34 on
        1.36 | {apiVersion: policy/v1, kind: PodDisruptionBudget} |
        1.37 | {spec: {nativeAPIs: [{group: networking.k8s.io, version: v1beta1, kind: ServiceCIDR}]}} | it requires networking.k8s.io/v1beta1 ServiceCIDR
        1.36 | {rules: [{apiGroups: [policy], resources: [podsecuritypolicies]}]} | rights to podsecuritypolicies.policy
        1.36 | {rules: [{apiGroups: [extensions], resources: [ingresses]}]} | rights to ingresses.extensions
        1.36 | {rules: [{apiGroups: [extensions, networking.k8s.io], resources: [ingresses]}]} |
        1.36 | {rules: [{apiGroups: ["*"], resources: ["*"]}]} |
        1.36 | {metadata: {annotations: {operatorhub.io/ui-metadata-max-k8s-version: "1.35"}}} | declares Kubernetes 1.35
        1.36.4 | {metadata: {annotations: {operatorhub.io/ui-metadata-max-k8s-version: "1.36"}}} |
        """)
    void findsOnlyWhatIsGoneByThen(String target, String manifest, String expected) throws IOException {
        List<String> obstacles = KubeVersionFit.of(Version.parseLenient(target).orElseThrow())
                .obstacles(List.of(Documents.readOne("---\n" + manifest, "test")));

        if (expected == null) {
            assertThat(obstacles).isEmpty();
        } else {
            assertThat(obstacles).singleElement().asString().contains(expected);
        }
    }
}
