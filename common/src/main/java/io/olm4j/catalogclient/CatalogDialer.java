package io.olm4j.catalogclient;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.grpc.ManagedChannel;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.ChannelOption;
import io.netty.resolver.dns.DnsServerAddressStreamProviders;
import io.olm4j.proxy.EnvironmentProxy;
import io.olm4j.proxy.ProxyAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Opens connections to catalogs. One dialer serves a whole process. */
public final class CatalogDialer {
    /** A bundle travels as one message, with all its CRDs. */
    private static final int LARGEST_MESSAGE = 128 << 20;

    /** The address of a pod that is gone may drop packets rather than refuse them. This still outlasts one lost SYN. */
    private static final int CONNECT_TIMEOUT_MILLIS = 3_000;

    private final UnaryOperator<String> hosts;
    private final CatalogProxy proxy;
    private final UncachedDns dns = new UncachedDns(DnsServerAddressStreamProviders.platformDefault());

    CatalogDialer(UnaryOperator<String> hosts, Map<String, String> environment) {
        this.proxy = new CatalogProxy(new EnvironmentProxy(environment));
        this.hosts = hosts;
    }

    /** Dials addresses as they are written. */
    public static CatalogDialer direct() {
        return new CatalogDialer(UnaryOperator.identity(), Map.of());
    }

    /** Follows {@code OLM4J_DIAL_SERVICE_IP=true}, and the variables that name proxies. */
    public static CatalogDialer fromEnvironment(KubernetesClient client) {
        boolean byIp = Boolean.parseBoolean(System.getenv("OLM4J_DIAL_SERVICE_IP"));
        return new CatalogDialer(byIp ? new ServiceIps(client) : UnaryOperator.identity(), System.getenv());
    }

    /**
     * Starts to dial, and keeps dialling until the connection is closed. A malformed address shows as a failed status.
     *
     * @param listener hears each change of status, in order, on the connection's own thread; it must not block
     */
    public CatalogConnection dial(String address, Consumer<ConnectionStatus> listener) {
        CatalogConnection connection = new CatalogConnection(address, this, listener);
        connection.start();
        return connection;
    }

    /** A channel to one server. Successive attempts take turns among the addresses of a name. */
    ManagedChannel channel(String address, int attempt) throws InterruptedException {
        CatalogAddress target = CatalogAddress.parse(address);
        Optional<ProxyAddress> through = proxy.proxyFor(target);
        NettyChannelBuilder builder = through.isPresent()
                ? proxy.channelTo(target, through.get())
                : NettyChannelBuilder.forAddress(locate(target, attempt));
        return builder.overrideAuthority(target.authority())
                .withOption(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
                .usePlaintext()
                .directExecutor()
                .disableRetry()
                .maxInboundMessageSize(LARGEST_MESSAGE)
                .userAgent("olm4j")
                .build();
    }

    private InetSocketAddress locate(CatalogAddress target, int attempt) throws InterruptedException {
        List<InetAddress> candidates = dns.addressesOf(hosts.apply(target.host()));
        return new InetSocketAddress(candidates.get(Math.floorMod(attempt, candidates.size())), target.port());
    }
}
