package io.olm4j.catalogclient;

import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.resolver.dns.DnsNameResolver;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.resolver.dns.DnsNameResolverChannelStrategy;
import io.netty.resolver.dns.DnsServerAddressStreamProvider;
import io.netty.resolver.dns.NoopDnsCache;
import io.netty.resolver.dns.NoopDnsCnameCache;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import java.net.InetAddress;
import java.util.List;

/**
 * Asks DNS each time. The JDK remembers a failure for 10 seconds and an address for 30, and a catalog's name appears,
 * and changes its address, just when it is needed.
 */
final class UncachedDns {
    private final DnsNameResolver resolver;

    UncachedDns(DnsServerAddressStreamProvider servers) {
        resolver = new DnsNameResolverBuilder(
                        new NioEventLoopGroup(1, new DefaultThreadFactory("catalog-dns", true)).next())
                .nameServerProvider(servers)
                .datagramChannelFactory(NioDatagramChannel::new)
                .socketChannelFactory(NioSocketChannel::new)
                // The node's connection tracking would tie a lasting socket to a DNS pod that is gone.
                .datagramChannelStrategy(DnsNameResolverChannelStrategy.ChannelPerResolution)
                .resolveCache(NoopDnsCache.INSTANCE)
                .cnameCache(NoopDnsCnameCache.INSTANCE)
                .build();
    }

    List<InetAddress> addressesOf(String host) throws InterruptedException {
        Future<List<InetAddress>> answer = resolver.resolveAll(host).await();
        if (!answer.isSuccess()) {
            throw new CatalogException("the name " + host + " does not resolve");
        }
        return answer.getNow();
    }
}
