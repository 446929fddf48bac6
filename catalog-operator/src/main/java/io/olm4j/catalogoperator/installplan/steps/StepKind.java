package io.olm4j.catalogoperator.installplan.steps;

import io.olm4j.api.installplan.Step;
import io.olm4j.bundle.BundleKinds;
import java.util.Arrays;

/** The kinds of step that have rules of their own. All other permitted kinds are {@link #OTHER}. */
public enum StepKind {
    CSV("ClusterServiceVersion", "operators.coreos.com/v1alpha1", "clusterserviceversions"),
    SUBSCRIPTION("Subscription", "operators.coreos.com/v1alpha1", "subscriptions"),
    CRD("CustomResourceDefinition", "apiextensions.k8s.io/v1", "customresourcedefinitions"),
    /** A Secret that a bundle ships. */
    BUNDLE_SECRET("BundleSecret", "v1", "secrets"),
    /** A Secret that is copied from the global namespace. */
    COPIED_SECRET("Secret", "v1", "secrets"),
    CONFIG_MAP("ConfigMap", "v1", "configmaps"),
    SERVICE("Service", "v1", "services"),
    SERVICE_ACCOUNT("ServiceAccount", "v1", "serviceaccounts"),
    ROLE("Role", "rbac.authorization.k8s.io/v1", "roles"),
    ROLE_BINDING("RoleBinding", "rbac.authorization.k8s.io/v1", "rolebindings"),
    CLUSTER_ROLE("ClusterRole", "rbac.authorization.k8s.io/v1", "clusterroles"),
    CLUSTER_ROLE_BINDING("ClusterRoleBinding", "rbac.authorization.k8s.io/v1", "clusterrolebindings"),
    OTHER("", "", "");

    private final String stepName;
    private final String apiVersion;
    private final String plural;

    StepKind(String stepName, String apiVersion, String plural) {
        this.stepName = stepName;
        this.apiVersion = apiVersion;
        this.plural = plural;
    }

    public static StepKind of(Step step) {
        return named(step.resource().kind());
    }

    static StepKind named(String stepName) {
        return Arrays.stream(values())
                .filter(kind -> kind.stepName.equals(stepName))
                .findFirst()
                .orElse(OTHER);
    }

    public static boolean isSupported(Step step) {
        return of(step) != OTHER || BundleKinds.installable(step.resource().kind());
    }

    /** What a step is called whose object has the kind. */
    public static String stepNameFor(String objectKind) {
        return objectKind.equals("Secret") ? BUNDLE_SECRET.stepName : objectKind;
    }

    public String objectKind() {
        return this == BUNDLE_SECRET ? "Secret" : stepName;
    }

    public String apiVersion() {
        return apiVersion;
    }

    public String plural() {
        return plural;
    }

    public boolean namespaced() {
        return this != CRD && this != CLUSTER_ROLE && this != CLUSTER_ROLE_BINDING;
    }

    /** Whether an object that exists already is left as it is. */
    public boolean keepsExisting() {
        return this == CSV || this == SUBSCRIPTION || this == COPIED_SECRET;
    }
}
