package io.olm4j.olmoperator.csv.phases;

/** Something that is true of a ClusterServiceVersion and bears on its phase. */
public enum CsvFinding {
    /** The install strategy or a permission rule is malformed. */
    INVALID_STRATEGY,
    INVALID_WEBHOOK,
    REQUIREMENT_UNMET,
    /** Another operator has one of its CRDs, APIServices or Deployments. */
    OWNER_CONFLICT,

    /** Following {@code spec.replaces} leads back to it, and it was never installed. */
    REPLACES_ITSELF,
    PREDECESSOR_NOT_UPGRADEABLE,
    /** The one that it replaces has not made way yet. */
    PREDECESSOR_ACTIVE,
    SUCCESSOR_EXISTS,
    /** A successor exists, and may take over from a failed operator: the group says so, or an upgrade failed. */
    FAILS_FORWARD,
    /** A successor has begun to take over, or goes back from this one, so this one must not install anything. */
    SUPERSEDED,
    /** It is the oldest of its chain, and a later one has succeeded. */
    REPLACED,

    CERTIFICATE_MISSING,
    CERTIFICATE_DUE,
    /** An APIService, or an object that one relies on, is missing or has been changed. */
    API_SERVICE_DAMAGED,
    COMPONENT_MISSING,
    COMPONENT_OUTDATED,

    /** A rollout has not finished, or an APIService is not available. */
    UNREADY,
    /** It has been unavailable for longer than a pod takes to restart. */
    UNHEALTHY,
    /** A Deployment has exceeded its progress deadline. */
    STALLED,
    /** It has been Installing for longer than is allowed. */
    OVERDUE,
    /** Its pods are ready, but the API server cannot call its webhooks. */
    WEBHOOK_UNREACHABLE,

    /** The outcomes of an installation in this same pass. */
    APPLIED,
    APPLY_FORBIDDEN,
    APPLY_FAILED
}
