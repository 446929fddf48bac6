package io.olm4j.olmoperator.doctor;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.controller.KubeconfigClient;
import io.olm4j.doctor.Doctor;
import io.olm4j.doctor.DoctorReport;
import io.olm4j.doctor.LiveRecords;
import io.olm4j.document.Printable;
import io.quarkus.arc.Unremovable;
import io.quarkus.runtime.QuarkusApplication;
import jakarta.inject.Singleton;
import java.time.Clock;

/** Connects, examines and prints. Its arguments are the form of the report and the kubeconfig's context. */
@Singleton
@Unremovable
final class DoctorRun implements QuarkusApplication {
    private static final int HEALTHY = 0;
    private static final int AILING = 1;
    private static final int NOT_EXAMINED = 2;

    private final KubernetesSerialization serialization;
    private final Clock clock;

    DoctorRun(KubernetesSerialization serialization, Clock clock) {
        this.serialization = serialization;
        this.clock = clock;
    }

    @Override
    public int run(String... arguments) {
        try (KubernetesClient client = KubeconfigClient.connect(serialization, arguments[1])) {
            DoctorReport report =
                    Doctor.examine(new LiveRecords(new ControllerRuntime(client, "olm-doctor")), clock.instant());
            System.out.println(arguments[0].equals("json") ? report.json().toPrettyString() : report.text());
            return report.findings().isEmpty() ? HEALTHY : AILING;
        } catch (ApiException | KubernetesClientException e) {
            System.err.println("doctor: " + Printable.line(String.valueOf(e.getMessage())));
            return NOT_EXAMINED;
        }
    }
}
