package io.olm4j.olmoperator.csv.phases;

import static io.olm4j.api.csv.CsvPhase.DELETING;
import static io.olm4j.api.csv.CsvPhase.FAILED;
import static io.olm4j.api.csv.CsvPhase.INSTALLING;
import static io.olm4j.api.csv.CsvPhase.INSTALL_READY;
import static io.olm4j.api.csv.CsvPhase.PENDING;
import static io.olm4j.api.csv.CsvPhase.REPLACING;
import static io.olm4j.api.csv.CsvPhase.SUCCEEDED;

import io.olm4j.api.csv.CsvPhase;
import io.olm4j.csv.CsvReasons;
import io.olm4j.csv.CsvState;
import io.olm4j.olmoperator.operatorgroup.membership.Membership;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The transitions of a ClusterServiceVersion that has passed the group checks. In each phase the first row wins. */
public final class PhaseTransitions {
    public static final String INVALID_STRATEGY = "InvalidInstallStrategy";
    public static final CsvState NEW = new CsvState(PENDING, "RequirementsUnknown", "requirements not yet checked");

    private static final String FORBIDDEN = "InstallComponentFailedNoRetry";
    private static final String NOT_APPLIED = "InstallComponentFailed";
    private static final String CHECK_FAILED = "InstallCheckFailed";
    private static final String UNHEALTHY = "ComponentUnhealthy";
    private static final String API_DAMAGED = "APIServiceResourceIssue";
    private static final String REINSTALL = "NeedsReinstall";
    private static final CsvState INSTALLED =
            new CsvState(SUCCEEDED, "InstallSucceeded", "install strategy completed with no errors");

    private record Row(CsvFinding when, CsvPhase phase, String reason) {}

    private static final Row SUPERSEDED = new Row(CsvFinding.SUPERSEDED, REPLACING, "BeingReplaced");
    private static final Row BAD_STRATEGY = new Row(CsvFinding.INVALID_STRATEGY, FAILED, INVALID_STRATEGY);
    private static final Row BAD_WEBHOOK = new Row(CsvFinding.INVALID_WEBHOOK, FAILED, "InvalidWebhookDescription");
    private static final Row CYCLE = new Row(CsvFinding.REPLACES_ITSELF, FAILED, "ReplacementCycle");
    private static final Row UNMET = new Row(CsvFinding.REQUIREMENT_UNMET, PENDING, CsvReasons.REQUIREMENTS_NOT_MET);
    private static final Row CONFLICT = new Row(CsvFinding.OWNER_CONFLICT, FAILED, CsvReasons.OWNER_CONFLICT);
    private static final Row NO_CERTIFICATE = new Row(CsvFinding.CERTIFICATE_MISSING, PENDING, REINSTALL);
    private static final Row ROTATE = new Row(CsvFinding.CERTIFICATE_DUE, PENDING, "NeedsCertRotation");
    private static final Row REPAIR_API =
            new Row(CsvFinding.API_SERVICE_DAMAGED, PENDING, "APIServiceResourcesNeedReinstall");
    private static final Row RESTORE = new Row(CsvFinding.COMPONENT_MISSING, PENDING, REINSTALL);
    private static final Row UPDATE = new Row(CsvFinding.COMPONENT_OUTDATED, INSTALL_READY, REINSTALL);
    private static final Row STALLED = new Row(CsvFinding.STALLED, FAILED, CHECK_FAILED);
    private static final Row DENIED = new Row(CsvFinding.APPLY_FORBIDDEN, FAILED, FORBIDDEN);
    private static final Row REJECTED = new Row(CsvFinding.APPLY_FAILED, FAILED, NOT_APPLIED);

    private static final List<Row> FROM_PENDING = List.of(
            SUPERSEDED,
            new Row(CsvFinding.PREDECESSOR_NOT_UPGRADEABLE, PENDING, "OperatorConditionNotUpgradeable"),
            BAD_STRATEGY,
            CYCLE,
            UNMET,
            BAD_WEBHOOK,
            CONFLICT,
            new Row(CsvFinding.PREDECESSOR_ACTIVE, PENDING, NEW.reason()));

    private static final List<Row> FROM_INSTALL_READY = List.of(
            SUPERSEDED,
            BAD_STRATEGY,
            UNMET,
            BAD_WEBHOOK,
            CONFLICT,
            DENIED,
            REJECTED,
            new Row(CsvFinding.APPLIED, INSTALLING, INSTALLED.reason()));

    private static final List<Row> FROM_INSTALLING = List.of(
            SUPERSEDED,
            BAD_STRATEGY,
            BAD_WEBHOOK,
            NO_CERTIFICATE,
            ROTATE,
            REPAIR_API,
            RESTORE,
            UPDATE,
            STALLED,
            new Row(CsvFinding.OVERDUE, FAILED, CHECK_FAILED),
            new Row(CsvFinding.UNREADY, INSTALLING, "InstallWaiting"));

    private static final List<Row> FROM_SUCCEEDED = List.of(
            SUPERSEDED,
            new Row(CsvFinding.SUCCESSOR_EXISTS, REPLACING, SUPERSEDED.reason()),
            BAD_STRATEGY,
            BAD_WEBHOOK,
            NO_CERTIFICATE,
            new Row(CsvFinding.API_SERVICE_DAMAGED, FAILED, API_DAMAGED),
            ROTATE,
            new Row(CsvFinding.REQUIREMENT_UNMET, FAILED, CsvReasons.REQUIREMENTS_NOT_MET),
            new Row(CsvFinding.COMPONENT_MISSING, FAILED, UNHEALTHY),
            UPDATE,
            new Row(CsvFinding.UNHEALTHY, FAILED, UNHEALTHY),
            new Row(CsvFinding.WEBHOOK_UNREACHABLE, SUCCEEDED, INSTALLED.reason()));

    private static final List<Row> FROM_FAILED = List.of(
            SUPERSEDED,
            new Row(CsvFinding.FAILS_FORWARD, REPLACING, SUPERSEDED.reason()),
            BAD_STRATEGY,
            CYCLE,
            UNMET,
            BAD_WEBHOOK,
            DENIED,
            REJECTED);

    private static final List<Row> REPAIRS = List.of(NO_CERTIFICATE, REPAIR_API, ROTATE, RESTORE, UPDATE);

    private static final List<Row> FROM_REPLACING = List.of(
            new Row(CsvFinding.REPLACED, DELETING, "Replaced"),
            SUPERSEDED,
            new Row(CsvFinding.SUCCESSOR_EXISTS, REPLACING, SUPERSEDED.reason()),
            new Row(CsvFinding.FAILS_FORWARD, REPLACING, SUPERSEDED.reason()));

    private PhaseTransitions() {}

    /** One step. */
    public static CsvState next(CsvState now, CsvFindings found) {
        return switch (now.phase()) {
            case UNKNOWN -> NEW;
            case PENDING ->
                first(FROM_PENDING, found)
                        .orElse(new CsvState(
                                INSTALL_READY, "AllRequirementsMet", "all requirements found, attempting install"));
            case INSTALL_READY -> first(FROM_INSTALL_READY, found).orElse(now);
            case INSTALLING -> first(FROM_INSTALLING, found).orElse(INSTALLED);
            case SUCCEEDED -> first(FROM_SUCCEEDED, found).orElse(INSTALLED);
            case FAILED ->
                Membership.isRefusal(now.reason())
                        ? NEW
                        : first(FROM_FAILED, found).orElseGet(() -> recover(now, found));
            case REPLACING ->
                first(FROM_REPLACING, found)
                        .orElse(new CsvState(PENDING, REINSTALL, "its successor has gone, so it takes over again"));
            case DELETING -> now;
        };
    }

    /** Every step up to the state that holds, which is always the last. InstallReady holds until it is installed. */
    public static List<CsvState> path(CsvState start, CsvFindings found) {
        List<CsvState> path = new ArrayList<>();
        CsvState now = start;
        while (true) {
            CsvState next = next(now, found);
            if (!next.isLike(now) && path.stream().anyMatch(next::isLike)) {
                throw new IllegalStateException("the phases loop through " + path + " on " + found);
            }
            path.add(next);
            if (next.isLike(now)) {
                return path;
            }
            now = next;
        }
    }

    /** The steps of one that the group refuses, while it admits a successor. */
    public static List<CsvState> makingWay(CsvFindings found) {
        return path(new CsvState(REPLACING, SUPERSEDED.reason(), ""), found);
    }

    /** Whether the last attempt to write its objects was refused. */
    public static boolean isInstallFailure(CsvState state) {
        return state.phase() == FAILED
                && (state.reason().equals(FORBIDDEN) || state.reason().equals(NOT_APPLIED));
    }

    private static CsvState recover(CsvState now, CsvFindings found) {
        CsvState retry = new CsvState(PENDING, REINSTALL, "the cause of the failure has gone");
        return switch (now.reason()) {
            case CsvReasons.OWNER_CONFLICT -> first(List.of(CONFLICT), found).orElse(retry);
            case FORBIDDEN ->
                new CsvState(PENDING, "DetectedClusterChange", "rights may have changed, so trying again");
            case UNHEALTHY, CHECK_FAILED ->
                first(REPAIRS, found).or(() -> stillAiling(now, found)).orElse(INSTALLED);
            default -> first(REPAIRS, found).orElse(retry);
        };
    }

    /** Installing the same objects again would cure nothing, so an unready operator stays Failed until it is ready. */
    private static Optional<CsvState> stillAiling(CsvState now, CsvFindings found) {
        return first(
                List.of(
                        STALLED,
                        new Row(CsvFinding.UNHEALTHY, FAILED, now.reason()),
                        new Row(CsvFinding.UNREADY, FAILED, now.reason()),
                        new Row(CsvFinding.OVERDUE, FAILED, now.reason())),
                found);
    }

    private static Optional<CsvState> first(List<Row> rows, CsvFindings found) {
        return rows.stream()
                .filter(row -> found.has(row.when()))
                .findFirst()
                .map(row ->
                        new CsvState(row.phase(), row.reason(), found.messages().getOrDefault(row.when(), "")));
    }
}
