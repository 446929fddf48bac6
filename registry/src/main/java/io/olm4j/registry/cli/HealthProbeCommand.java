package io.olm4j.registry.cli;

import static io.olm4j.document.Printable.quote;

import com.google.protobuf.Int32Value;
import com.google.protobuf.StringValue;
import io.grpc.CallOptions;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ClientCalls;
import io.olm4j.document.Printable;
import io.olm4j.naming.Durations;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code health-probe}, with the exit codes of grpc_health_probe and its flags for a server without TLS. */
@Command(
        name = "health-probe",
        description = "Ask a gRPC server whether it is serving.",
        exitCodeOnInvalidInput = 1,
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:serving", "1:invalid arguments", "2:no connection", "3:the call failed", "4:not serving"})
public final class HealthProbeCommand implements Callable<Integer> {
    private static final int NO_CONNECTION = 2;
    private static final int CALL_FAILED = 3;
    private static final int NOT_SERVING = 4;
    private static final Pattern ADDRESS = Pattern.compile("\\[?([\\w.:%-]*)]?:(\\d{1,5})");
    private static final List<String> STATUSES = List.of("UNKNOWN", "SERVING", "NOT_SERVING", "SERVICE_UNKNOWN");

    @Option(
            names = {"-addr", "--addr"},
            paramLabel = "[HOST]:PORT",
            required = true,
            description = "The server.")
    String address = "";

    @Option(
            names = {"-service", "--service"},
            paramLabel = "NAME",
            description = "The service to ask about.")
    String service = "";

    @Option(
            names = {"-connect-timeout", "--connect-timeout"},
            paramLabel = "TIME",
            description = "How long to wait for a connection (default: 1s).")
    String connectTimeout = "1s";

    @Option(
            names = {"-rpc-timeout", "--rpc-timeout"},
            paramLabel = "TIME",
            description = "How long to wait for the answer (default: 1s).")
    String callTimeout = "1s";

    @Option(
            names = {"-user-agent", "--user-agent"},
            paramLabel = "TEXT",
            description = "The name to call under.")
    String userAgent = "grpc_health_probe";

    @Option(
            names = {"-v", "--v"},
            description = "Also say what is being asked.")
    boolean verbose;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        Duration toConnect = duration(connectTimeout);
        Duration toAnswer = duration(callTimeout);
        ManagedChannel channel = NettyChannelBuilder.forAddress(server())
                .usePlaintext()
                .directExecutor()
                .userAgent(userAgent)
                .build();
        if (verbose) {
            System.err.println("asking " + address + " about the service " + quote(service));
        }
        try {
            if (!connects(channel, toConnect)) {
                return report(NO_CONNECTION, "cannot connect to " + address + " within " + connectTimeout);
            }
            String status = status(channel, toAnswer);
            return report(status.equals("SERVING") ? 0 : NOT_SERVING, "status: " + status);
        } catch (StatusRuntimeException e) {
            return report(CALL_FAILED, "the health check failed: " + e.getMessage());
        } finally {
            channel.shutdownNow();
        }
    }

    private static boolean connects(ManagedChannel channel, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        for (ConnectivityState state = channel.getState(true);
                state != ConnectivityState.READY;
                state = channel.getState(true)) {
            CountDownLatch changed = new CountDownLatch(1);
            channel.notifyWhenStateChanged(state, changed::countDown);
            if (!changed.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                return false;
            }
        }
        return true;
    }

    /** On the wire, the request is one string and the reply is one number, each in field 1. */
    private String status(ManagedChannel channel, Duration patience) {
        MethodDescriptor<StringValue, Int32Value> check = MethodDescriptor.newBuilder(
                        ProtoUtils.marshaller(StringValue.getDefaultInstance()),
                        ProtoUtils.marshaller(Int32Value.getDefaultInstance()))
                .setType(MethodDescriptor.MethodType.UNARY)
                .setFullMethodName("grpc.health.v1.Health/Check")
                .build();
        int status = ClientCalls.blockingUnaryCall(
                        channel, check, CallOptions.DEFAULT.withDeadlineAfter(patience), StringValue.of(service))
                .getValue();
        return status >= 0 && status < STATUSES.size() ? STATUSES.get(status) : String.valueOf(status);
    }

    private InetSocketAddress server() {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xffff) {
            throw invalid("-addr must be [HOST]:PORT, not " + quote(address));
        }
        return new InetSocketAddress(
                parts.group(1).isEmpty() ? "localhost" : parts.group(1), Integer.parseInt(parts.group(2)));
    }

    private Duration duration(String text) {
        try {
            return Durations.parse(text);
        } catch (IllegalArgumentException e) {
            throw invalid(quote(text) + " is not a time such as 500ms or 2s");
        }
    }

    private ParameterException invalid(String message) {
        return new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
    }

    private static int report(int exitCode, String message) {
        System.err.println(Printable.line(message));
        return exitCode;
    }
}
