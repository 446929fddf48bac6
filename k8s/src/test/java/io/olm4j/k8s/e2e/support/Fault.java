package io.olm4j.k8s.e2e.support;

import static io.olm4j.k8s.e2e.support.Cluster.CLIENT;
import static io.olm4j.k8s.e2e.support.Cluster.eventually;
import static io.olm4j.k8s.e2e.support.Cluster.existing;
import static io.olm4j.k8s.e2e.support.Cluster.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.awaitility.Awaitility;

/** Something that goes wrong while olm4j acts on a change. Each is over when {@link #strike} returns. */
public enum Fault {
    /** The kubelet starts the container again. */
    KILL_A_LEADER {
        @Override
        public void strike(Runnable change, Random random) {
            Leader leader = Leader.ofAnyController(random);
            begin(change, random);
            leader.process().destroyForcibly();
        }
    },
    /** Its next container has to come up without the API server, and to do the work once that is back. */
    KILL_A_LEADER_DURING_AN_OUTAGE {
        @Override
        public void strike(Runnable change, Random random) {
            Leader leader = Leader.ofAnyController(random);
            try (var _ = Firewall.resettingPods(6443)) {
                leader.process().destroyForcibly();
                leader.process().onExit().join();
                change.run();
                leader.awaitHealthy();
            }
        }
    },
    /** Sooner after the change than the others, since a rollback is over within a second. */
    KILL_BOTH_LEADERS {
        @Override
        public void strike(Runnable change, Random random) {
            List<Leader> leaders = CONTROLLERS.stream().map(Leader::of).toList();
            change.run();
            pause(Duration.ofMillis(random.nextInt(400)));
            leaders.forEach(leader -> leader.process().destroyForcibly());
        }
    },

    /** As when its node dies: the lease is neither handed back nor resumed. Its successor finds work waiting. */
    LOSE_A_LEADER {
        @Override
        public void strike(Runnable change, Random random) {
            Leader leader = Leader.ofAnyController(random);
            long logged = AuditLog.end();
            Node.freeze(leader.process());
            Instant lost = Instant.now();
            change.run();
            // Not every change concerns olm-operator, but it has to put these back.
            CLIENT.rbac().clusterRoles().withLabel("olm.owner", "olm-operators").delete();
            CLIENT.pods()
                    .inNamespace("olm")
                    .withName(leader.pod())
                    .withGracePeriod(0)
                    .delete();
            leader.process().destroyForcibly();
            leader.awaitSuccessor();
            Duration idle = leader.awaitSuccessorsWork(lost, logged);
            System.out.printf("A new %s acted after %d ms%n", leader.controller(), idle.toMillis());
            TAKEOVERS.add(idle);
        }
    },
    /** It wakes up in the middle of its work, when another leads already. */
    FREEZE_A_LEADER {
        @Override
        public void strike(Runnable change, Random random) {
            Leader leader = Leader.ofAnyController(random);
            begin(change, random);
            Node.freeze(leader.process());
            leader.awaitSuccessor();
            Node.thaw(leader.process());
        }
    },
    RESTART_THE_API_SERVER {
        @Override
        public void strike(Runnable change, Random random) {
            ProcessHandle server = Node.apiServer();
            begin(change, random);
            server.destroyForcibly();
            eventually(() -> assertThat(Node.apiServer()).isNotEqualTo(server));
            eventually(() -> kubectl("get", "--raw", "/readyz").successfulOutput());
        }
    },
    /** Pods miss the change, and the cluster compacts it away before they can watch again. */
    EXPIRE_THE_WATCHES {
        @Override
        public void strike(Runnable change, Random random) {
            try (var _ = Firewall.resettingPods(6443)) {
                String version = CLIENT.namespaces().list().getMetadata().getResourceVersion();
                String watch = "/api/v1/namespaces?watch=true&timeoutSeconds=1&resourceVersion=" + version;
                change.run();
                eventually(() ->
                        assertThat(kubectl("get", "--raw", watch).output()).contains("\"reason\":\"Expired\""));
            }
        }
    },
    DELETE_THE_CATALOG_POD {
        @Override
        public void strike(Runnable change, Random random) {
            CLIENT.pods()
                    .inNamespace("olm")
                    .withLabel("olm.catalogSource")
                    .withGracePeriod(0)
                    .delete();
            change.run();
        }
    },
    CUT_OFF_THE_IMAGE_REGISTRY {
        @Override
        public void strike(Runnable change, Random random) {
            try (var _ = Firewall.resetting(5000)) {
                change.run();
                pause(Duration.ofMillis(random.nextInt(1000, 6000)));
            }
        }
    };

    public static final List<String> CONTROLLERS = List.of("olm-operator", "catalog-operator");

    private static final List<Duration> TAKEOVERS = new CopyOnWriteArrayList<>();

    public abstract void strike(Runnable change, Random random);

    /** How long each lost leader's work has waited. It is judged at the end, so that one slow takeover ends no long run. */
    public static List<Duration> takeovers() {
        return List.copyOf(TAKEOVERS);
    }

    /** With two replicas, each leader has a standby. */
    public static void scaleControllers(int replicas) {
        for (String controller : CONTROLLERS) {
            kubectl("-n", "olm", "scale", "--replicas=" + replicas, "deployment/" + controller)
                    .successfulOutput();
        }
        for (String controller : CONTROLLERS) {
            kubectl("-n", "olm", "rollout", "status", "deployment/" + controller)
                    .successfulOutput();
        }
    }

    /** Makes the change, and gives olm4j a moment in which to get some of the way. */
    private static void begin(Runnable change, Random random) {
        change.run();
        pause(Duration.ofMillis(random.nextInt(1500)));
    }

    private static void pause(Duration duration) {
        LockSupport.parkNanos(duration.toNanos());
    }

    private record Leader(String controller, String pod, ProcessHandle process) {

        static Leader ofAnyController(Random random) {
            return of(CONTROLLERS.get(random.nextInt(CONTROLLERS.size())));
        }

        static Leader of(String controller) {
            AtomicReference<Leader> found = new AtomicReference<>();
            eventually(() -> {
                String pod = holder(controller);
                found.set(new Leader(controller, pod, Node.processOf(pod)));
            });
            return found.get();
        }

        void awaitHealthy() {
            String probe = "/api/v1/namespaces/olm/pods/" + pod + ":8080/proxy/healthz";
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofSeconds(1))
                    .untilAsserted(() -> kubectl("get", "--raw", probe).successfulOutput());
        }

        void awaitSuccessor() {
            eventually(() -> assertThat(holder(controller)).isNotEqualTo(pod));
        }

        Duration awaitSuccessorsWork(Instant since, long logged) {
            return Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofSeconds(2))
                    .until(() -> AuditLog.readFrom(logged).of(controller).untilWork(since, pod), Optional::isPresent)
                    .orElseThrow();
        }

        private static String holder(String controller) {
            return existing(Lease.class, "olm", controller).getSpec().getHolderIdentity();
        }
    }
}
