package io.olm4j.packageserver.discovery;

/** What the API and its one resource are called. */
public final class ApiNames {
    public static final String GROUP = "packages.operators.coreos.com";
    public static final String VERSION = "v1";
    public static final String API_VERSION = GROUP + "/" + VERSION;
    public static final String KIND = "PackageManifest";
    public static final String RESOURCE = "packagemanifests";
    public static final String BUNDLE = "bundle";
    public static final String ICON = "icon";

    private ApiNames() {}
}
