package io.olm4j.olmoperator.csv.requirements;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ApiServiceDescription;
import io.olm4j.api.csv.ClusterServiceVersionSpec;
import io.olm4j.api.csv.ClusterServiceVersionSpec.NativeApi;
import io.olm4j.api.csv.CrdDescription;
import io.olm4j.api.csv.InstallStrategy;
import io.olm4j.api.csv.Permission;
import io.olm4j.api.csv.RequirementStatus;
import io.olm4j.api.csv.RequirementStatus.Dependent;
import io.olm4j.csv.Csv;
import io.olm4j.csv.MinKubeVersion;
import io.olm4j.json.JsonTrees;
import io.olm4j.naming.Meta;
import io.olm4j.olmoperator.cache.model.Crd;
import io.olm4j.olmoperator.csv.phases.CsvLineage;
import io.olm4j.rbac.Grants;
import io.olm4j.rbac.Rule;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out {@code status.requirementStatus}, always in the same order. */
public final class Requirements {

    private static final String ABSENT = "NotPresent";
    private static final String UNSATISFIED = "PresentNotSatisfied";

    private static final String SATISFIED = "Satisfied";
    private static final int NAMED_IN_MESSAGE = 3;

    private final Csv csv;
    private final CsvLineage lineage;
    private final RequirementContext cluster;

    private Requirements(CsvLineage lineage, RequirementContext cluster) {
        this.csv = lineage.csv();
        this.lineage = lineage;
        this.cluster = cluster;
    }

    public static List<RequirementStatus> check(CsvLineage lineage, RequirementContext cluster) {
        return new Requirements(lineage, cluster).all();
    }

    /** A message that names what is unmet. */
    public static Optional<String> unmet(List<RequirementStatus> statuses) {
        List<String> unmet = statuses.stream()
                .filter(status -> !status.met())
                .map(status -> status.kind() + " " + status.name() + ": " + status.message())
                .toList();
        if (unmet.isEmpty()) {
            return Optional.empty();
        }
        int named = Math.min(unmet.size(), NAMED_IN_MESSAGE);
        return Optional.of("one or more requirements couldn't be found: " + String.join("; ", unmet.subList(0, named))
                + (unmet.size() > named
                        ? "; and " + (unmet.size() - named) + " more in status.requirementStatus"
                        : ""));
    }

    /** Whether something is unmet that only discovery or the server's version shows, neither of which can be watched. */
    public static boolean awaitsDiscovery(List<RequirementStatus> statuses) {
        return statuses.stream()
                .anyMatch(status -> !status.met()
                        && !status.kind().equals(Kind.CRD.name())
                        && !status.kind().equals(Kind.SERVICE_ACCOUNT.name()));
    }

    private List<RequirementStatus> all() {
        ClusterServiceVersionSpec spec = csv.spec();
        Set<RequirementStatus> all = new LinkedHashSet<>();
        String minimum = spec.minKubeVersion();
        if (minimum != null && !minimum.isEmpty()) {
            all.add(kubernetes(minimum));
        }
        spec.ownedCrds().forEach(crd -> all.add(crd(crd, true)));
        spec.requiredCrds().forEach(crd -> all.add(crd(crd, false)));
        spec.requiredApiServices().forEach(api -> all.add(requiredApi(api)));
        spec.ownedApiServices().forEach(api -> all.add(ownedApi(api)));
        spec.nativeAPIs().forEach(api -> all.add(nativeApi(api)));
        Stream.concat(spec.install().permissions().stream(), spec.install().clusterPermissions().stream())
                .map(Permission::serviceAccountName)
                .distinct()
                .sorted()
                .forEach(account -> all.add(account(new Key(csv.namespace(), account))));
        return List.copyOf(all);
    }

    private RequirementStatus kubernetes(String minimum) {
        return MinKubeVersion.misfit(minimum, cluster.serverVersion())
                .map(misfit -> status(Kind.CSV, csv.name(), UNSATISFIED, misfit))
                .orElseGet(() -> status(
                        Kind.CSV,
                        csv.name(),
                        RequirementStatus.PRESENT,
                        "the cluster is no older than minKubeVersion " + minimum));
    }

    private RequirementStatus crd(CrdDescription wanted, boolean owned) {
        String name = wanted.name();
        Crd crd = cluster.crd(name).orElse(null);
        if (crd == null) {
            return status(Kind.CRD, name, ABSENT, "CRD is not present");
        }
        if (owned && awaitsUpdate(crd)) {
            return status(Kind.CRD, name, UNSATISFIED, "the InstallPlan has not updated it for this version yet");
        }
        // An operator goes on owning a version that it has retired, for the sake of stored resources.
        if (!(owned ? crd.versions() : crd.servedVersions()).contains(wanted.version())) {
            return status(Kind.CRD, name, ABSENT, "version " + wanted.version() + " is not served");
        }
        return crd.available()
                ? new RequirementStatus(
                        Kind.CRD.group(),
                        "v1",
                        Kind.CRD.name(),
                        name,
                        RequirementStatus.PRESENT,
                        "established",
                        crd.meta().uid(),
                        List.of())
                : status(Kind.CRD, name, "PresentNotAvailable", "not established, or its names are not accepted");
    }

    private boolean awaitsUpdate(Crd crd) {
        List<String> writers = crd.installedAlongside();
        return !writers.contains(csv.key().toString())
                && lineage.ancestors().stream()
                        .anyMatch(old -> writers.contains(old.key().toString()));
    }

    private RequirementStatus requiredApi(ApiServiceDescription api) {
        String name = api.apiServiceName();
        return cluster.apiService(name)
                .filter(found -> JsonTrees.isTrue(JsonTrees.condition(found.tree(), "Available"))
                        && cluster.serves(api.group(), api.version(), api.kind()))
                .map(found -> new RequirementStatus(
                        Kind.API_SERVICE.group(),
                        "v1",
                        Kind.API_SERVICE.name(),
                        name,
                        RequirementStatus.PRESENT,
                        "available",
                        found.meta().uid(),
                        List.of()))
                .orElseGet(() ->
                        status(Kind.API_SERVICE, name, ABSENT, "not available, or it does not serve " + api.kind()));
    }

    private RequirementStatus ownedApi(ApiServiceDescription api) {
        String deployment = "deployment \"" + Objects.requireNonNullElse(api.deploymentName(), "") + "\"";
        return csv.spec().install().deployments().stream()
                        .anyMatch(listed -> listed.name().equals(api.deploymentName()))
                ? status(
                        Kind.API_SERVICE,
                        api.apiServiceName(),
                        RequirementStatus.DEPLOYMENT_FOUND,
                        "served by " + deployment)
                : status(
                        Kind.API_SERVICE,
                        api.apiServiceName(),
                        "DeploymentNotFound",
                        deployment + " is not in spec.install");
    }

    private RequirementStatus nativeApi(NativeApi api) {
        boolean served = cluster.serves(api.group(), api.version(), api.kind());
        return new RequirementStatus(
                api.group(),
                api.version(),
                api.kind(),
                api.version() + "." + api.group(),
                served ? RequirementStatus.PRESENT : ABSENT,
                served ? "served" : "the cluster does not serve this kind",
                null,
                List.of());
    }

    private RequirementStatus account(Key account) {
        Optional<List<Key>> owners = cluster.serviceAccount(account).map(Meta::owningCsvs);
        if (owners.isEmpty()) {
            return status(Kind.SERVICE_ACCOUNT, account.name(), ABSENT, "Service account does not exist");
        }
        if (!owners.get().isEmpty() && !owners.get().contains(csv.key())) {
            return status(
                    Kind.SERVICE_ACCOUNT,
                    account.name(),
                    UNSATISFIED,
                    "Service account is owned by another ClusterServiceVersion, "
                            + owners.get().getFirst().name());
        }
        InstallStrategy install = csv.spec().install();
        List<Dependent> rules = Stream.concat(
                        rules(account, install.permissions(), "namespaced", csv.namespace()),
                        rules(account, install.clusterPermissions(), "cluster", ""))
                .toList();
        Optional<String> lacking = rules.stream()
                .filter(rule -> !rule.status().equals(SATISFIED))
                .findFirst()
                .map(rule -> "no role grants it " + rule.message());
        return new RequirementStatus(
                "",
                "v1",
                Kind.SERVICE_ACCOUNT.name(),
                account.name(),
                lacking.isPresent() ? UNSATISFIED : RequirementStatus.PRESENT,
                lacking.orElse(""),
                null,
                rules);
    }

    private Stream<Dependent> rules(Key account, List<Permission> permissions, String scope, String namespace) {
        Grants grants = cluster.grants(account, namespace);
        return permissions.stream()
                .filter(permission -> permission.serviceAccountName().equals(account.name()))
                .flatMap(permission -> permission.rules().stream())
                .map(Rule::of)
                .map(rule -> new Dependent(
                        Kind.ROLE.group(),
                        "v1",
                        "PolicyRule",
                        grants.cover(rule) ? SATISFIED : "NotSatisfied",
                        scope + " rule:" + rule.tree(),
                        null));
    }

    private static RequirementStatus status(Kind kind, String name, String status, String message) {
        String version = kind.apiVersion().substring(kind.apiVersion().indexOf('/') + 1);
        return new RequirementStatus(kind.group(), version, kind.name(), name, status, message, null, List.of());
    }
}
