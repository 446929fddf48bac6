package io.olm4j.k8s.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.testing.Command;
import io.olm4j.testing.Project;
import java.nio.file.Path;

/** A rule in the cluster's network, until it is closed. */
public record Firewall(int port) implements AutoCloseable {

    /** Drops what the node, and so the API server, sends to one port of the Service range. Pods' own calls pass. */
    public static Firewall blocking(int port) {
        return add(port, "output", "ip daddr 10.96.0.0/16 tcp dport %d drop");
    }

    /** Resets everybody's connections to one port of the node. */
    public static Firewall resetting(int port) {
        return add(port, "input", "tcp dport %d reject with tcp reset");
    }

    /** Resets pods' connections to one port of the node. Its own pass. */
    public static Firewall resettingPods(int port) {
        return add(port, "input", "iifname cni0 tcp dport %d reject with tcp reset");
    }

    private static Firewall add(int port, String hook, String rule) {
        // The priority puts the rule ahead of kube-proxy's, while the address is still the Service's.
        nft("""
                table ip blocked-%d {
                  chain test {
                    type filter hook %s priority -200
                    %s
                  }
                }
                """.formatted(port, hook, rule.formatted(port)));
        return new Firewall(port);
    }

    @Override
    public void close() {
        nft("delete table ip blocked-" + port);
    }

    private static void nft(String script) {
        assertThat(Path.of(System.getenv("TESTCLUSTER_DIR"), "pids/node"))
                .as("only a cluster with a node has a network of its own")
                .exists();
        Command.run(Project.testcluster(), "exec", "/usr/sbin/nft", script).successfulOutput();
    }
}
