package io.olm4j.api.release;

import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.olm4j.api.OlmApi;
import java.util.Objects;

/** The record of one operator in one namespace: what was installed, and which objects are its own. */
@Group(Release.GROUP)
@Version("v1alpha1")
@Plural("releases")
@Categories(OlmApi.CATEGORY)
@AdditionalPrinterColumn(name = "Package", jsonPath = ".spec.packageName")
@AdditionalPrinterColumn(name = "Version", jsonPath = ".spec.revisions[0].version")
@AdditionalPrinterColumn(name = "Outcome", jsonPath = ".spec.revisions[0].outcome")
public final class Release extends CustomResource<ReleaseSpec, ReleaseStatus> implements Namespaced {
    public static final String GROUP = "olm4j.io";

    @Required
    @Override
    public ReleaseSpec getSpec() {
        return super.getSpec();
    }

    public ReleaseSpec spec() {
        return getSpec();
    }

    /** The status, which is empty rather than null until it is first written. */
    public ReleaseStatus status() {
        return Objects.requireNonNullElse(getStatus(), ReleaseStatus.EMPTY);
    }
}
