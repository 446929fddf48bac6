package io.olm4j.olmoperator;

import io.olm4j.controller.ApiServerProxy;
import io.olm4j.controller.OperatorFlags;
import io.quarkus.runtime.annotations.QuarkusMain;

/** The entry point. Flags are read before Quarkus starts, so that a wrong one costs nothing. */
@QuarkusMain
public final class OlmOperatorMain {
    public static void main(String... arguments) {
        ApiServerProxy.hideVariablesFromTheClient();
        int code = OperatorFlags.execute(new Flags(), arguments);
        if (code != 0) {
            System.exit(code);
        }
    }
}
