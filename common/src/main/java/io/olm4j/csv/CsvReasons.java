package io.olm4j.csv;

/** The reasons in a ClusterServiceVersion's status that more than one program acts on. */
public final class CsvReasons {
    public static final String REQUIREMENTS_NOT_MET = "RequirementsNotMet";
    public static final String OWNER_CONFLICT = "OwnerConflict";
    public static final String API_CONFLICT = "InterOperatorGroupOwnerConflict";
    public static final String UNSUPPORTED_GROUP = "UnsupportedOperatorGroup";
    public static final String NO_TARGETS = "NoTargetNamespaces";

    private CsvReasons() {}
}
