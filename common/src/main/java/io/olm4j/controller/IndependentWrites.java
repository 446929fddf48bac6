package io.olm4j.controller;

import org.jspecify.annotations.Nullable;

/** Makes independent writes so that one which is refused does not hold up the rest. */
public final class IndependentWrites {
    private @Nullable ApiException firstRefusal;

    public void make(Runnable write) {
        try {
            write.run();
        } catch (ApiException e) {
            if (e.code() == 0) {
                // The server does not answer, so each further write would only wait for its own timeout.
                throw e;
            }
            firstRefusal = firstRefusal == null ? e : firstRefusal;
        }
    }

    public void throwFirstRefusal() {
        if (firstRefusal != null) {
            throw firstRefusal;
        }
    }
}
