package io.olm4j.catalogoperator.catalogsource.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Condition;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.catalogsource.CatalogSourceStatus;
import io.olm4j.api.catalogsource.CatalogSourceStatus.ConfigMapReference;
import io.olm4j.api.catalogsource.CatalogSourceStatus.RegistryService;
import io.olm4j.catalog.CatalogContent;
import io.olm4j.catalogclient.ConnectionState;
import io.olm4j.catalogclient.ConnectionStatus;
import io.olm4j.catalogoperator.catalog.model.CatalogState;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogObjects;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogPod;
import io.olm4j.catalogoperator.catalogsource.pod.CatalogSourceSpecs;
import io.olm4j.catalogoperator.catalogsource.pod.PodView;
import io.olm4j.catalogoperator.catalogsource.pod.PodView.Stage;
import io.olm4j.document.Printable;
import io.olm4j.json.JsonTrees;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Assembles a CatalogSource's status from what was observed.
 *
 * @param connection null while there is no server to dial
 * @param dialled when this process last began to dial, as it does for each new pod
 */
public record SourceStatus(
        CatalogSource source,
        CatalogWorkload workload,
        @Nullable ConnectionStatus connection,
        Instant dialled,
        CatalogState catalog,
        @Nullable ImageTemplate template,
        Instant now) {
    private static final String READY = "Ready";
    private static final String LEFT_OUT = "PackagesLeftOut";
    private static final String TEMPLATES_RESOLVED = "TemplatesHaveResolved";
    private static final String RESOLVED_IMAGE = "ResolvedImage";

    /** Where clients reach the catalog. */
    public static String address(CatalogSource source) {
        String given = CatalogSourceSpecs.address(source);
        return given.isEmpty()
                ? CatalogObjects.serviceName(source) + "."
                        + source.getMetadata().getNamespace() + ".svc:" + CatalogPod.PORT
                : given;
    }

    public CatalogSourceStatus toStatus() {
        CatalogSourceStatus before = source.status();
        Optional<CatalogSourceProblem> problem =
                workload.fault().or(() -> PollSchedule.of(source).map(PollSchedule::problem));
        boolean valid = CatalogSourceSpecs.fault(source).isEmpty();
        // After a restart, a catalog that was ready is taken to be so until the first attempt to read it has ended.
        Optional<Condition> stillReady = Condition.find(before.conditions(), READY)
                .filter(ready ->
                        ready.holds() && isBeingRead() && workload.fault().isEmpty())
                .filter(ready -> Objects.equals(
                        ready.observedGeneration(), source.getMetadata().getGeneration()));
        RegistryService service = valid ? registryService() : null;
        CatalogSourceStatus.ConnectionState state =
                stillReady.isPresent() ? before.connectionState() : connectionState();
        return new CatalogSourceStatus(
                problem.map(CatalogSourceProblem::reason).orElse(null),
                problem.map(CatalogSourceProblem::message).orElse(null),
                valid ? state : null,
                service,
                configMapReference(),
                workload.polled() ? now : before.latestImageRegistryPoll(),
                conditions(stillReady.orElseGet(this::ready)));
    }

    private boolean isBeingRead() {
        return connection != null && catalog.problem() == null && (catalog.content() == null || !connection.ready());
    }

    private CatalogSourceStatus.ConnectionState connectionState() {
        ConnectionState undialled =
                workload.fault().isPresent() ? ConnectionState.TRANSIENT_FAILURE : ConnectionState.CONNECTING;
        ConnectionState state = connection == null ? undialled : connection.state();
        String name = (state == ConnectionState.IDLE ? ConnectionState.CONNECTING : state).name();
        CatalogSourceStatus.ConnectionState before = source.status().connectionState();
        Instant reported = before == null ? null : before.lastConnect();
        boolean same = before != null
                && reported != null
                && !reported.isBefore(dialled)
                && name.equals(before.lastObservedState())
                && address(source).equals(before.address());
        return before != null && same ? before : new CatalogSourceStatus.ConnectionState(address(source), name, now);
    }

    private @Nullable RegistryService registryService() {
        RegistryService before = source.status().registryService();
        if (!CatalogSourceSpecs.needsPod(source)) {
            return before != null && before.serviceName() == null
                    ? before
                    : new RegistryService("grpc", null, null, null, now);
        }
        PodView pod = workload.serving();
        return pod == null
                ? before
                : new RegistryService(
                        "grpc",
                        CatalogObjects.serviceName(source),
                        source.getMetadata().getNamespace(),
                        Integer.toString(CatalogPod.PORT),
                        pod.created());
    }

    private @Nullable ConfigMapReference configMapReference() {
        ConfigMapReference before =
                CatalogSourceSpecs.isConfigMap(source) ? source.status().configMapReference() : null;
        JsonNode metadata = workload.configMap();
        if (metadata == null
                || (before != null
                        && JsonTrees.text(metadata, "/resourceVersion").equals(before.resourceVersion()))) {
            return before;
        }
        return new ConfigMapReference(
                JsonTrees.text(metadata, "/name"),
                JsonTrees.text(metadata, "/namespace"),
                JsonTrees.text(metadata, "/uid"),
                JsonTrees.text(metadata, "/resourceVersion"),
                now);
    }

    private Condition ready() {
        Optional<CatalogSourceProblem> fault = workload.fault();
        if (fault.isPresent()) {
            return notReady(fault.get().reason(), fault.get().message());
        }
        PodView successor = workload.successor();
        if (successor != null) {
            return notReady("Updating", "the previous pod serves until its successor is ready; " + successor.detail());
        }
        if (connection == null) {
            PodView pod = workload.serving();
            return notReady(pod != null && pod.stage() == Stage.LOADING ? "Loading" : "Starting", workload.absence());
        }
        String problem = catalog.problem();
        if (problem != null) {
            return notReady(
                    connection.loading() ? "Loading" : connection.ready() ? "Unreadable" : "Unreachable", problem);
        }
        CatalogContent content = catalog.content();
        return content == null || !connection.ready()
                ? notReady("Loading", "the catalog is being read")
                : condition(
                        READY,
                        true,
                        "Serving",
                        "packages in the catalog: " + content.packages().size());
    }

    private Condition notReady(String reason, String message) {
        return condition(READY, false, reason, message);
    }

    private List<Condition> conditions(Condition ready) {
        List<Condition> conditions = new ArrayList<>(source.status().conditions());
        conditions.removeIf(
                old -> Set.of(READY, TEMPLATES_RESOLVED, RESOLVED_IMAGE).contains(old.type()));
        if (template != null) {
            boolean resolved = template.resolved();
            String reason = resolved ? "AllTemplatesResolved" : "UnableToResolve";
            String message = resolved
                    ? "catalog image reference was successfully resolved"
                    : "the annotation " + ImageTemplate.ANNOTATION + " does not expand to a valid image reference";
            conditions.add(condition(TEMPLATES_RESOLVED, resolved, reason, message));
            conditions.add(condition(RESOLVED_IMAGE, resolved, reason, template.image()));
        }
        CatalogContent content = catalog.content();
        if (content != null) {
            conditions.removeIf(old -> old.type().equals(LEFT_OUT));
            String causes = content.leftOut().entrySet().stream()
                    .map(cause -> Printable.line(cause.getKey() + ": " + cause.getValue()))
                    .collect(Collectors.joining("\n"));
            if (!causes.isEmpty()) {
                conditions.add(condition(LEFT_OUT, true, "InvalidPackages", causes));
            }
        }
        conditions.add(ready);
        return conditions;
    }

    private Condition condition(String type, boolean holds, String reason, String message) {
        Instant since = Condition.find(source.status().conditions(), type)
                .filter(old -> old.holds() == holds)
                .map(Condition::lastTransitionTime)
                .orElse(now);
        return new Condition(
                type,
                holds ? Condition.TRUE : Condition.FALSE,
                reason,
                message.substring(0, Math.min(message.length(), Condition.MAX_MESSAGE_LENGTH)),
                source.getMetadata().getGeneration(),
                since);
    }
}
