package io.olm4j.catalogclient;

import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.proxy.Socks5ProxyHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.olm4j.proxy.NoProxy;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The SOCKS proxy that {@code GRPC_PROXY} names, for a control plane that runs outside the pod network. */
final class SocksProxy {
    private static final Pattern URL = Pattern.compile(
            "socks5h?://(?:(?<user>[^:@]*):(?<password>[^@]*)@)?(?<host>[^@/]+?)(?::(?<port>\\d{1,5}))?/?");

    private final String url;
    private final NoProxy exemptions;
    private final EventLoopGroup eventLoop = new NioEventLoopGroup(1, new DefaultThreadFactory("catalog-proxy", true));

    SocksProxy(String url, String exemptions) {
        this.url = url;
        this.exemptions = new NoProxy(exemptions);
    }

    boolean carries(CatalogAddress target) {
        return !exemptions.covers(target.host(), target.port());
    }

    /** The proxy, not this process, resolves the target's name. */
    NettyChannelBuilder channelTo(CatalogAddress target) {
        Matcher match = URL.matcher(url);
        if (!match.matches()) {
            throw new CatalogException("GRPC_PROXY is not of the form socks5://[user:password@]host[:port]");
        }
        int port = match.group("port") == null ? 1080 : Integer.parseInt(match.group("port"));
        InetSocketAddress proxy = new InetSocketAddress(match.group("host"), port);
        String user = match.group("user");
        String password = match.group("password");
        return NettyChannelBuilder.forAddress(proxy).eventLoopGroup(eventLoop).channelFactory(() -> {
            Channel socket = new NioSocketChannel();
            socket.pipeline().addLast(new Socks5ProxyHandler(proxy, user, password), new Destination(target));
            return socket;
        });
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
