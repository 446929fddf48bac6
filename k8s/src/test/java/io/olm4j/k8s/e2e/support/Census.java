package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What exists for a cluster's operators, by identity: what was deleted and made again counts as another. */
public final class Census {

    private static final String KINDS = String.join(
            ",",
            "crds,apiservices,validatingwebhookconfigurations,mutatingwebhookconfigurations",
            "clusterroles,clusterrolebindings,roles,rolebindings,serviceaccounts",
            "deployments,replicasets,services,secrets",
            "catalogsources,operatorgroups,subscriptions,csv,operatorconditions,operators");

    /** The objects of OLM's own installation, and those of its Jobs, which have a hash for a name. */
    private static final Pattern INSTALLATION = Pattern.compile(
            "olm-operator|catalog-operator|(releases|installpolicies|v1alpha1)\\.olm4j\\.io|olm4j-metrics-reader|operator-lifecycle-manager|aggregate-olm|packageserver|packages\\.operators|packagemanifests|/[0-9a-f]{63} ");

    private Census() {}

    public static Set<String> objects() {
        String line = "{.kind} {.metadata.namespace}/{.metadata.name} {.metadata.uid}";
        return kubectl("get", KINDS, "--all-namespaces", "-o", "jsonpath={range .items[*]}" + line + "{'\\n'}{end}")
                .successfulOutput()
                .lines()
                .filter(INSTALLATION.asPredicate().negate())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Operators' pods, with the number of their restarts. */
    public static Set<String> pods() {
        return CLIENT.pods().inAnyNamespace().list().getItems().stream()
                .filter(pod -> pod.getMetadata().getAnnotations().containsKey("olm.operatorGroup"))
                .filter(pod -> !pod.getMetadata().getNamespace().equals("olm"))
                .map(pod ->
                        pod.getMetadata().getName() + " " + pod.getMetadata().getUid() + " " + restarts(pod))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static List<Integer> restarts(Pod pod) {
        return pod.getStatus().getContainerStatuses().stream()
                .map(ContainerStatus::getRestartCount)
                .toList();
    }
}
