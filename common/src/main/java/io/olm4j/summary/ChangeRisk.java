package io.olm4j.summary;

/** The sorts of change, most dangerous first. */
enum ChangeRisk {
    NOT_COMPARED,
    POD_PRIVILEGE,
    IMAGE_SOURCE,
    /** A webhook or an APIService, through which the operator sees and answers others' requests. */
    INTERCEPTION,
    PERMISSION,
    API_DROPPED,
    VALIDATION,
    RECREATED,
    PRUNED,
    ROUTINE,
    /** The operator gives something up. */
    REDUCTION
}
