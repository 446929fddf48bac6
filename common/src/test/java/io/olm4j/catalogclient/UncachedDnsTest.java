package io.olm4j.catalogclient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.dns.DatagramDnsQuery;
import io.netty.handler.codec.dns.DatagramDnsQueryDecoder;
import io.netty.handler.codec.dns.DatagramDnsResponse;
import io.netty.handler.codec.dns.DatagramDnsResponseEncoder;
import io.netty.handler.codec.dns.DefaultDnsRawRecord;
import io.netty.handler.codec.dns.DnsQuestion;
import io.netty.handler.codec.dns.DnsRecordType;
import io.netty.handler.codec.dns.DnsResponseCode;
import io.netty.handler.codec.dns.DnsSection;
import io.netty.resolver.dns.SingletonDnsServerAddressStreamProvider;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a name server on loopback, whose answers may be kept for an hour. */
class UncachedDnsTest {
    private static final String NAME = "kettles.olm.svc";

    private final EventLoopGroup loop = new NioEventLoopGroup(1);
    private volatile List<InetAddress> addresses = List.of();
    private UncachedDns dns;

    @BeforeEach
    void serve() throws InterruptedException {
        Channel server = new Bootstrap()
                .group(loop)
                .channel(NioDatagramChannel.class)
                .handler(new DatagramDnsQueryDecoder())
                .bind(InetAddress.getLoopbackAddress(), 0)
                .sync()
                .channel();
        server.pipeline().addLast(new DatagramDnsResponseEncoder(), new NameServer());
        dns = new UncachedDns(new SingletonDnsServerAddressStreamProvider((InetSocketAddress) server.localAddress()));
    }

    @AfterEach
    void stop() {
        loop.shutdownGracefully();
    }

    @Test
    void seesANameAppearAndMoveAtOnce() throws InterruptedException {
        assertThatThrownBy(() -> dns.addressesOf(NAME)).hasMessage("the name kettles.olm.svc does not resolve");

        addresses = List.of(InetAddress.ofLiteral("127.0.0.2"));
        assertThat(dns.addressesOf(NAME)).isEqualTo(addresses);

        addresses = List.of(InetAddress.ofLiteral("127.0.0.3"), InetAddress.ofLiteral("127.0.0.4"));
        assertThat(dns.addressesOf(NAME)).containsExactlyInAnyOrderElementsOf(addresses);
    }

    @Test
    void takesLiteralsAndLocalhostWithoutAServersHelp() throws InterruptedException {
        assertThat(dns.addressesOf("::1")).containsExactly(InetAddress.ofLiteral("::1"));
        assertThat(dns.addressesOf("localhost")).contains(InetAddress.getLoopbackAddress());
    }

    private final class NameServer extends SimpleChannelInboundHandler<DatagramDnsQuery> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramDnsQuery query) {
            DnsQuestion question = query.recordAt(DnsSection.QUESTION);
            DatagramDnsResponse response = new DatagramDnsResponse(query.recipient(), query.sender(), query.id())
                    .addRecord(DnsSection.QUESTION, question);
            if (addresses.isEmpty() || !question.name().equals(NAME + ".")) {
                response.setCode(DnsResponseCode.NXDOMAIN);
            } else if (question.type().equals(DnsRecordType.A)) {
                for (InetAddress address : addresses) {
                    response.addRecord(
                            DnsSection.ANSWER,
                            new DefaultDnsRawRecord(
                                    NAME, DnsRecordType.A, 3600, Unpooled.wrappedBuffer(address.getAddress())));
                }
            }
            context.writeAndFlush(response);
        }
    }
}
