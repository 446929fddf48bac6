package io.olm4j.api;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** A kind of object, and where the API server keeps it. */
public record Kind(String apiVersion, String name, String plural) {
    private static final String OLM = "operators.coreos.com/";
    private static final String ADMISSION = "admissionregistration.k8s.io/v1";
    private static final String RBAC = "rbac.authorization.k8s.io/v1";

    public static final Kind CATALOG_SOURCE = new Kind(OLM + "v1alpha1", "CatalogSource", "catalogsources");
    public static final Kind CSV = new Kind(OLM + "v1alpha1", "ClusterServiceVersion", "clusterserviceversions");
    public static final Kind INSTALL_PLAN = new Kind(OLM + "v1alpha1", "InstallPlan", "installplans");
    public static final Kind SUBSCRIPTION = new Kind(OLM + "v1alpha1", "Subscription", "subscriptions");
    public static final Kind OLM_CONFIG = new Kind(OLM + "v1", "OLMConfig", "olmconfigs");
    public static final Kind OPERATOR = new Kind(OLM + "v1", "Operator", "operators");
    public static final Kind OPERATOR_GROUP = new Kind(OLM + "v1", "OperatorGroup", "operatorgroups");
    public static final Kind OPERATOR_CONDITION = new Kind(OLM + "v2", "OperatorCondition", "operatorconditions");

    public static final Kind PACKAGE_MANIFEST =
            new Kind("packages." + OLM + "v1", "PackageManifest", "packagemanifests");
    public static final Kind RELEASE = new Kind("olm4j.io/v1alpha1", "Release", "releases");
    public static final Kind INSTALL_POLICY = new Kind("olm4j.io/v1alpha1", "InstallPolicy", "installpolicies");

    public static final Kind CONFIG_MAP = new Kind("v1", "ConfigMap", "configmaps");
    public static final Kind EVENT = new Kind("v1", "Event", "events");
    public static final Kind NAMESPACE = new Kind("v1", "Namespace", "namespaces");
    public static final Kind POD = new Kind("v1", "Pod", "pods");
    public static final Kind SECRET = new Kind("v1", "Secret", "secrets");
    public static final Kind SERVICE = new Kind("v1", "Service", "services");
    public static final Kind SERVICE_ACCOUNT = new Kind("v1", "ServiceAccount", "serviceaccounts");
    public static final Kind DEPLOYMENT = new Kind("apps/v1", "Deployment", "deployments");
    public static final Kind REPLICA_SET = new Kind("apps/v1", "ReplicaSet", "replicasets");
    public static final Kind ROLE = new Kind(RBAC, "Role", "roles");
    public static final Kind ROLE_BINDING = new Kind(RBAC, "RoleBinding", "rolebindings");
    public static final Kind CLUSTER_ROLE = new Kind(RBAC, "ClusterRole", "clusterroles");
    public static final Kind CLUSTER_ROLE_BINDING = new Kind(RBAC, "ClusterRoleBinding", "clusterrolebindings");
    public static final Kind NETWORK_POLICY = new Kind("networking.k8s.io/v1", "NetworkPolicy", "networkpolicies");
    public static final Kind PRIORITY_CLASS = new Kind("scheduling.k8s.io/v1", "PriorityClass", "priorityclasses");
    public static final Kind API_SERVICE = new Kind("apiregistration.k8s.io/v1", "APIService", "apiservices");
    public static final Kind VALIDATING_WEBHOOKS =
            new Kind(ADMISSION, "ValidatingWebhookConfiguration", "validatingwebhookconfigurations");
    public static final Kind MUTATING_WEBHOOKS =
            new Kind(ADMISSION, "MutatingWebhookConfiguration", "mutatingwebhookconfigurations");
    public static final Kind ADMISSION_POLICY =
            new Kind(ADMISSION, "ValidatingAdmissionPolicy", "validatingadmissionpolicies");
    public static final Kind ADMISSION_POLICY_BINDING =
            new Kind(ADMISSION, "ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings");
    public static final Kind CRD =
            new Kind("apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions");

    /** The API group, which is empty for the core kinds. */
    public String group() {
        int slash = apiVersion.indexOf('/');
        return slash < 0 ? "" : apiVersion.substring(0, slash);
    }

    /** A new object of this kind that holds nothing but its identity. */
    public ObjectNode blank(Key key) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        ObjectNode metadata =
                object.put("apiVersion", apiVersion).put("kind", name).putObject("metadata");
        if (!key.name().isEmpty()) {
            metadata.put("name", key.name());
        }
        if (!key.namespace().isEmpty()) {
            metadata.put("namespace", key.namespace());
        }
        return object;
    }
}
