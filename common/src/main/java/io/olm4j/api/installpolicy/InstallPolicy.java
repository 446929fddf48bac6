package io.olm4j.api.installpolicy;

import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.olm4j.api.OlmApi;
import io.olm4j.api.release.Release;
import java.util.Objects;

/** What may be installed in the namespaces that it selects, and when. */
@Group(Release.GROUP)
@Version("v1alpha1")
@Plural("installpolicies")
@Categories(OlmApi.CATEGORY)
@AdditionalPrinterColumn(name = "Valid", jsonPath = ".status.conditions[?(@.type==\"Valid\")].status")
@AdditionalPrinterColumn(name = "Compliant", jsonPath = ".status.conditions[?(@.type==\"Compliant\")].status")
public final class InstallPolicy extends CustomResource<InstallPolicySpec, InstallPolicyStatus> {
    /** The spec, which is empty rather than null where the object has none. */
    public InstallPolicySpec spec() {
        return Objects.requireNonNullElse(getSpec(), InstallPolicySpec.EMPTY);
    }

    /** The status, which is empty rather than null until it is first written. */
    public InstallPolicyStatus status() {
        return Objects.requireNonNullElse(getStatus(), InstallPolicyStatus.EMPTY);
    }
}
