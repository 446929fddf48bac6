package io.olm4j.naming;

/** The names of what a Deployment gets when the API server calls it, for a webhook or an APIService. */
public final class ServingNames {
    private static final String SUFFIX = "-service";

    private ServingNames() {}

    public static String service(String deployment) {
        return Names.shorten(deployment.replace('.', '-'), Names.LONGEST_LABEL - SUFFIX.length()) + SUFFIX;
    }

    /** Of the Secret, and of the Role and RoleBinding for reading it. */
    public static String certificate(String deployment) {
        return service(deployment) + "-cert";
    }
}
