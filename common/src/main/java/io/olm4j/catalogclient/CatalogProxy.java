package io.olm4j.catalogclient;

import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.proxy.HttpProxyHandler;
import io.netty.handler.proxy.ProxyHandler;
import io.netty.handler.proxy.Socks5ProxyHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.olm4j.proxy.EnvironmentProxy;
import io.olm4j.proxy.ProxyAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reaches catalogs through the proxy that {@code GRPC_PROXY} names, or else {@code HTTPS_PROXY}, as gRPC for Go does. */
final class CatalogProxy {
    /** A proxy to the outside cannot know these names. {@code GRPC_PROXY} leads into the cluster, so it can. */
    private static final Pattern SERVICE_NAME = Pattern.compile("(?i).*\\.svc(\\.cluster\\.local)?\\.?");

    private final EnvironmentProxy proxies;
    private @Nullable EventLoopGroup eventLoop;

    CatalogProxy(EnvironmentProxy proxies) {
        this.proxies = proxies;
    }

    Optional<ProxyAddress> proxyFor(CatalogAddress target) {
        return proxies.named("GRPC_PROXY", target.host(), target.port())
                .or(() -> SERVICE_NAME.matcher(target.host()).matches()
                        ? Optional.empty()
                        : proxies.named("HTTPS_PROXY", target.host(), target.port()));
    }

    /** The proxy, not this process, resolves the target's name. */
    NettyChannelBuilder channelTo(CatalogAddress target, ProxyAddress proxy) {
        if (proxy.protocol() == ProxyAddress.Protocol.HTTPS) {
            throw new CatalogException(
                    "catalogs cannot be reached through " + proxy + ", which asks for TLS; list this one in NO_PROXY");
        }
        InetSocketAddress address = new InetSocketAddress(proxy.host(), proxy.port());
        return NettyChannelBuilder.forAddress(address)
                .eventLoopGroup(eventLoop())
                .channelFactory(() -> {
                    Channel socket = new NioSocketChannel();
                    socket.pipeline().addLast(handler(proxy, address), new Destination(target));
                    return socket;
                });
    }

    private static ProxyHandler handler(ProxyAddress proxy, InetSocketAddress address) {
        if (proxy.protocol() == ProxyAddress.Protocol.SOCKS5) {
            return new Socks5ProxyHandler(address, proxy.user(), proxy.password());
        }
        return proxy.user() == null
                ? new HttpProxyHandler(address)
                : new HttpProxyHandler(address, proxy.user(), proxy.password());
    }

    private synchronized EventLoopGroup eventLoop() {
        if (eventLoop == null) {
            eventLoop = new NioEventLoopGroup(1, new DefaultThreadFactory("catalog-proxy", true));
        }
        return eventLoop;
    }

    private static final class Destination extends ChannelOutboundHandlerAdapter {
        private final CatalogAddress target;

        Destination(CatalogAddress target) {
            this.target = target;
        }

        @Override
        public void connect(
                ChannelHandlerContext context, SocketAddress proxy, SocketAddress local, ChannelPromise done)
                throws Exception {
            super.connect(context, InetSocketAddress.createUnresolved(target.host(), target.port()), local, done);
        }
    }
}
