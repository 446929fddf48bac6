package io.olm4j.registry.cli;

import static io.olm4j.registry.cli.Run.registry;
import static org.assertj.core.api.Assertions.assertThat;

import grpc.health.v1.HealthGrpc;
import grpc.health.v1.HealthOuterClass.HealthCheckRequest;
import grpc.health.v1.HealthOuterClass.HealthCheckResponse;
import grpc.health.v1.HealthOuterClass.HealthCheckResponse.ServingStatus;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HealthProbeCommandTest {

    @ParameterizedTest
    @CsvSource({
        "-service=, 0, status: SERVING",
        "--service=loading, 4, status: NOT_SERVING",
        "-service=other, 3, NOT_FOUND",
        "-rpc-timeout=soon, 1, is not a time",
        "-tls, 1, -tls"
    })
    void exitsAsGrpcHealthProbeDoes(String flag, int exitCode, String message) throws IOException {
        Server server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(new Health())
                .build()
                .start();
        try {
            Run run = registry(
                    "health-probe", "-addr=:" + server.getPort(), "-connect-timeout", "1m", "-rpc-timeout=1m", flag);

            assertThat(run.err()).contains(message);
            assertThat(run.exitCode()).isEqualTo(exitCode);
        } finally {
            server.shutdownNow();
        }
    }

    @Test
    void givesUpOnAServerThatNeverSpeaks() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Run run = registry("health-probe", "-addr", "localhost:" + silent.getLocalPort(), "-connect-timeout=100ms");

            assertThat(run.exitCode()).isEqualTo(2);
        }
    }

    private static final class Health extends HealthGrpc.HealthImplBase {
        @Override
        public void check(HealthCheckRequest request, StreamObserver<HealthCheckResponse> reply) {
            if (request.getService().equals("other")) {
                reply.onError(Status.NOT_FOUND.asException());
                return;
            }
            ServingStatus status = request.getService().isEmpty() ? ServingStatus.SERVING : ServingStatus.NOT_SERVING;
            reply.onNext(HealthCheckResponse.newBuilder().setStatus(status).build());
            reply.onCompleted();
        }
    }
}
