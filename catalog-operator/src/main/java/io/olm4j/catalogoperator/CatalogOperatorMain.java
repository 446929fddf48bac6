package io.olm4j.catalogoperator;

import io.olm4j.controller.ApiServerProxy;
import io.olm4j.controller.OperatorFlags;
import io.quarkus.runtime.annotations.QuarkusMain;

/** Reads the command line before Quarkus starts, because flags become its configuration. */
@QuarkusMain
public final class CatalogOperatorMain {

    public static void main(String... arguments) {
        ApiServerProxy.hideVariablesFromTheClient();
        int code = OperatorFlags.execute(new Flags(), arguments);
        if (code != 0) {
            System.exit(code);
        }
    }
}
