package io.olm4j.catalogoperator.uninstall.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installplan.Step;
import io.olm4j.api.installplan.StepStatus;
import io.olm4j.catalogoperator.installplan.steps.Provenance;
import io.olm4j.catalogoperator.resolution.BundleProperties;
import io.olm4j.controller.Key;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Labels;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells which objects were an uninstalled operator's alone. */
public final class UninstallScope {

    private final Uninstall uninstall;
    private final String namespace;
    private final Provenance provenance;
    private final List<InstallPlan> everyPlan;
    private final Set<Provenance> installed;

    /** {@code everyPlan} holds the plans of all namespaces. */
    public UninstallScope(Uninstall uninstall, List<InstallPlan> everyPlan) {
        this.uninstall = uninstall;
        this.namespace = uninstall.leaver().getMetadata().getNamespace();
        this.provenance = Provenance.of(namespace, uninstall.leaver().spec().name());
        this.everyPlan = everyPlan;
        this.installed = uninstall.csvs().entrySet().stream()
                .flatMap(home -> home.getValue().stream().map(csv -> Provenance.of(home.getKey(), csv.packageName())))
                .collect(Collectors.toSet());
    }

    public String selector() {
        return provenance.selector();
    }

    /** The names of the objects of a kind that its plans say they created. The original OLM labels none as such. */
    public List<String> claimed(String kind) {
        return uninstall.plans().stream()
                .flatMap(plan -> creations(plan, kind))
                .distinct()
                .toList();
    }

    /** One that has an owner is left to the garbage collector. */
    public boolean includes(JsonNode object) {
        String home = JsonTrees.label(object, Labels.OWNER_NAMESPACE);
        return object.at("/metadata/ownerReferences").isEmpty()
                && !JsonTrees.isBeingDeleted(object)
                && (home.isEmpty() || home.equals(namespace))
                && (provenance.created(object) || bearsOutAClaim(object))
                && !isUsedByAnother(object);
    }

    /** A plan's status can be forged, but not the times of creation: no plan made an object that is older than it. */
    private boolean bearsOutAClaim(JsonNode object) {
        String created = JsonTrees.text(object, "/metadata/creationTimestamp");
        return JsonTrees.label(object, Labels.MANAGED).equals("true")
                && Provenance.on(object).stream().noneMatch(other -> other.created(object))
                && uninstall.plans().stream()
                        .filter(plan -> created.compareTo(plan.getMetadata().getCreationTimestamp()) >= 0)
                        .flatMap(plan -> creations(plan, JsonTrees.kind(object)))
                        .anyMatch(JsonTrees.name(object)::equals);
    }

    private boolean isUsedByAnother(JsonNode object) {
        Key key = Key.of(object);
        return Provenance.on(object).stream().anyMatch(installed::contains)
                || everyPlan.stream()
                        .filter(plan -> key.namespace().isEmpty()
                                || key.namespace().equals(plan.getMetadata().getNamespace()))
                        .anyMatch(plan -> steps(plan, JsonTrees.kind(object))
                                .anyMatch(step -> step.resource().name().equals(key.name()) && isLive(plan, step)));
    }

    private boolean isLive(InstallPlan plan, Step step) {
        return uninstall.csvs().getOrDefault(plan.getMetadata().getNamespace(), List.of()).stream()
                .anyMatch(csv -> csv.name().equals(step.resolving()));
    }

    private Stream<String> creations(InstallPlan plan, String kind) {
        return steps(plan, kind)
                .filter(step -> step.status() == StepStatus.CREATED && isOfTheOperator(plan, step.resolving()))
                .map(step -> step.resource().name());
    }

    private boolean isOfTheOperator(InstallPlan plan, String csv) {
        return csv.equals(uninstall.leaver().status().installedCSV())
                || plan.status().bundleLookups().stream()
                        .filter(lookup -> lookup.identifier().equals(csv))
                        .flatMap(lookup ->
                                BundleProperties.fromAnnotation(requireNonNullElse(lookup.properties(), "")).stream())
                        .map(BundleProperties::packageName)
                        .anyMatch(uninstall.leaver().spec().name()::equals);
    }

    private static Stream<Step> steps(InstallPlan plan, String kind) {
        return plan.status().plan().stream()
                .filter(step -> step.resource().kind().equals(kind));
    }
}
