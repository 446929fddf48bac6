package io.olm4j.image;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.proxy.EnvironmentProxy;
import io.olm4j.proxy.ProxyAddress;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.auth.AuthSchemeFactory;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.auth.BasicSchemeFactory;
import org.apache.hc.client5.http.impl.auth.CredentialsProviderBuilder;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.NoopHostnameVerifier;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.config.RegistryBuilder;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** Carries single requests to registries, through the environment's proxy and to whichever address of a name answers. */
final class RegistryConnections implements AutoCloseable {
    private static final int MOST_CONNECTIONS = 64;
    private static final int MOST_HEADERS = 200;
    private static final int LONGEST_HEADER = 64 << 10;
    /** An answer may begin this many time-outs late, which leaves time for addresses that drop packets. */
    private static final int ADDRESSES_AWAITED = 4;

    private final Duration patience;
    private final EnvironmentProxy proxies;
    private final CloseableHttpClient client;

    RegistryConnections(RegistryAccess access, EnvironmentProxy proxies, DnsResolver names) throws ImageException {
        this.patience = access.timeout();
        this.proxies = proxies;
        Http1Config limits = Http1Config.custom()
                .setMaxHeaderCount(MOST_HEADERS)
                .setMaxLineLength(LONGEST_HEADER)
                .build();
        // The trust manager checks the host's name, unless it is told to trust everyone.
        TlsSocketStrategy tls = new DefaultClientTlsStrategy(
                RegistryTls.context(access.skipTlsVerify(), access.authorities()),
                HostnameVerificationPolicy.BUILTIN,
                NoopHostnameVerifier.INSTANCE);
        this.client = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(names)
                        .setTlsSocketStrategy(tls)
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(limits)
                                .build())
                        .setDefaultSocketConfig(SocketConfig.custom()
                                .setSoTimeout(Timeout.of(patience))
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.of(patience))
                                .setSocketTimeout(Timeout.of(patience))
                                .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                                .setTimeToLive(TimeValue.ofMinutes(1))
                                .build())
                        .setMaxConnPerRoute(MOST_CONNECTIONS)
                        .setMaxConnTotal(4 * MOST_CONNECTIONS)
                        .build())
                .setDefaultAuthSchemeRegistry(RegistryBuilder.<AuthSchemeFactory>create()
                        .register("Basic", BasicSchemeFactory.INSTANCE)
                        .build())
                .setDefaultCookieSpecRegistry(_ -> null)
                .setUserAgent("olm4j")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableContentCompression()
                .disableConnectionState()
                .build();
    }

    /** Throws an {@link IllegalArgumentException} if the address, or the proxy's, is unusable. */
    RegistryReply exchange(RegistryRequest request) throws IOException {
        HttpUriRequestBase call = new HttpUriRequestBase(request.method(), request.uri());
        request.headers().forEach(call::setHeader);
        call.setEntity(request.body());
        CompletableFuture<Void> answered = new CompletableFuture<>();
        Duration allowed = requireNonNullElse(request.timeout(), patience.multipliedBy(ADDRESSES_AWAITED));
        var _ = answered.orTimeout(allowed.toMillis(), TimeUnit.MILLISECONDS).exceptionally(_ -> {
            call.cancel();
            return null;
        });
        try {
            ClassicHttpResponse response = client.executeOpen(null, call, contextFor(request));
            return new RegistryReply(
                    request.uri(), response.getCode(), headersOf(response), new Download(call, response));
        } catch (IOException e) {
            throw call.isCancelled() ? new SocketTimeoutException() : e;
        } finally {
            answered.complete(null);
        }
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }

    @SuppressWarnings("deprecation") // Its successor cannot bring the proxy's login along.
    private HttpClientContext contextFor(RegistryRequest request) {
        HttpClientContext context = HttpClientContext.create();
        RequestConfig.Builder config = RequestConfig.custom()
                .setProtocolUpgradeEnabled(false)
                .setTargetPreferredAuthSchemes(List.of())
                .setResponseTimeout(Timeout.of(requireNonNullElse(request.timeout(), patience)));
        proxies.forUrl(request.uri()).ifPresent(proxy -> {
            if (proxy.protocol() == ProxyAddress.Protocol.SOCKS5) {
                throw new IllegalArgumentException("registries need an HTTP proxy, which " + proxy + " is not");
            }
            HttpHost host = new HttpHost(proxy.scheme(), proxy.host(), proxy.port());
            config.setProxy(host);
            if (proxy.user() != null) {
                context.setCredentialsProvider(CredentialsProviderBuilder.create()
                        .add(host, proxy.user(), proxy.password().toCharArray())
                        .build());
            }
        });
        context.setRequestConfig(config.build());
        return context;
    }

    private static HttpHeaders headersOf(ClassicHttpResponse response) {
        Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        response.headerIterator()
                .forEachRemaining(header -> headers.computeIfAbsent(header.getName(), _ -> new ArrayList<>())
                        .add(header.getValue()));
        return HttpHeaders.of(headers, (_, _) -> true);
    }

    /** An answer's body. Closing it early drops the connection, where the client would read on to an end that may never come. */
    private final class Download extends ProxyInputStream {
        private final HttpUriRequestBase call;

        Download(HttpUriRequestBase call, ClassicHttpResponse response) throws IOException {
            super(
                    response.getEntity() == null
                            ? InputStream.nullInputStream()
                            : response.getEntity().getContent());
            this.call = call;
        }

        @Override
        protected void handleIOException(IOException failure) throws ImageException {
            String what = failure instanceof SocketTimeoutException
                    ? "stalled for " + patience.toSeconds() + " s"
                    : "broke off: " + failure.getMessage();
            throw new ImageException(ImageException.Kind.UNREACHABLE, "the download " + what, failure);
        }

        @Override
        public void close() {
            call.cancel();
        }
    }
}
