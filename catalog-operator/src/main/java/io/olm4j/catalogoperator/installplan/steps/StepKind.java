package io.olm4j.catalogoperator.installplan.steps;

import io.olm4j.api.Kind;
import io.olm4j.api.installplan.Step;
import io.olm4j.bundle.BundleKinds;
import java.util.Arrays;

/** The kinds of step that have rules of their own. All other permitted kinds are {@link #OTHER}. */
public enum StepKind {
    CSV(Kind.CSV),
    SUBSCRIPTION(Kind.SUBSCRIPTION),
    CRD(Kind.CRD),
    /** A Secret that a bundle ships. */
    BUNDLE_SECRET("BundleSecret", Kind.SECRET),
    /** A Secret that is copied from the global namespace. */
    COPIED_SECRET(Kind.SECRET),
    CONFIG_MAP(Kind.CONFIG_MAP),
    SERVICE(Kind.SERVICE),
    SERVICE_ACCOUNT(Kind.SERVICE_ACCOUNT),
    ROLE(Kind.ROLE),
    ROLE_BINDING(Kind.ROLE_BINDING),
    CLUSTER_ROLE(Kind.CLUSTER_ROLE),
    CLUSTER_ROLE_BINDING(Kind.CLUSTER_ROLE_BINDING),
    OTHER(new Kind("", "", ""));

    private final String stepName;

    @SuppressWarnings("ImmutableEnumChecker") // A record of three texts.
    private final Kind type;

    StepKind(Kind type) {
        this(type.name(), type);
    }

    StepKind(String stepName, Kind type) {
        this.stepName = stepName;
        this.type = type;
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

    /** The kind of the step's object. */
    public Kind type() {
        return type;
    }

    public String apiVersion() {
        return type.apiVersion();
    }

    public boolean namespaced() {
        return !BundleKinds.CLUSTER_SCOPED.contains(type);
    }

    /** Whether an object that exists already is left as it is. */
    public boolean keepsExisting() {
        return this == CSV || this == SUBSCRIPTION || this == COPIED_SECRET;
    }
}
