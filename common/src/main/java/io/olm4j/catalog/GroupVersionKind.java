package io.olm4j.catalog;

/** A group, version and kind that a bundle provides or requires. */
public record GroupVersionKind(String group, String version, String kind) {

    @Override
    public String toString() {
        return kind + " (" + group + "/" + version + ")";
    }
}
