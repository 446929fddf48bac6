package io.olm4j.naming;

/** The names of what a Deployment gets when the API server calls it, for a webhook or an APIService. */
public final class ServingNames {
    private ServingNames() {}

    public static String service(String deployment) {
        return deployment.replace('.', '-') + "-service";
    }

    /** Of the Secret, and of the Role and RoleBinding for reading it. */
    public static String certificate(String deployment) {
        return service(deployment) + "-cert";
    }
}
