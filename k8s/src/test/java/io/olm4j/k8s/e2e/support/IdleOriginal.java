package io.olm4j.k8s.e2e.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** The original OLM's two Deployments as {@code deploy} recognises them, with pods that only idle. */
public final class IdleOriginal {
    private static final String IMAGE = Cluster.REGISTRY + "/idle-original:1";
    private static final Map<String, String> COMMANDS = Map.of("olm-operator", "olm", "catalog-operator", "catalog");

    private IdleOriginal() {}

    /** Returns once both pods run. */
    public static void install(Path folder) throws IOException {
        for (String command : COMMANDS.values()) {
            Files.setPosixFilePermissions(
                    Files.writeString(folder.resolve(command), "#!/bin/sh\nexec sleep 3600\n"),
                    PosixFilePermissions.fromString("rwxr-xr-x"));
        }
        Original.push(IMAGE, folder.resolve("root"), folder, COMMANDS.values().toArray(String[]::new));
        COMMANDS.forEach((name, command) -> Cluster.apply("""
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: %1$s, namespace: olm, labels: {app: %1$s}}
                spec:
                  selector: {matchLabels: {app: %1$s}}
                  template:
                    metadata: {labels: {app: %1$s, idle-original: "true"}}
                    spec:
                      terminationGracePeriodSeconds: 2
                      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                      containers:
                        - name: %1$s
                          image: %2$s
                          command: [/bin/%3$s]
                          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """, name, IMAGE, command));
        COMMANDS.keySet()
                .forEach(
                        name -> new Tenant("olm").kubectl("rollout", "status", "deployment/" + name, "--timeout=240s"));
    }

    public static String pods() {
        return new Tenant("olm").kubectl("get", "pods", "--selector=idle-original", "-o", "name");
    }
}
