package io.olm4j.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a proxy is, and how to log in to it.
 *
 * @param host an IPv6 address has no brackets
 * @param user null if there is no login
 */
public record ProxyAddress(
        Protocol protocol, String host, int port, @Nullable String user, String password) {
    private static final Pattern URL =
            Pattern.compile("(?i)(?:(?<scheme>https?|socks5)h?://)?(?:(?<user>[^:/]*)(?::(?<password>[^/]*))?@)?"
                    + "(?:(?<name>[\\w.-]+)|\\[(?<ip>[0-9a-f:.]+)])(?::(?<port>\\d{1,5}))?(?:/[^@]*)?");

    /** The scheme of a proxy's URL. */
    public enum Protocol {
        HTTP(80),
        HTTPS(443),
        SOCKS5(1080);

        private final int usualPort;

        Protocol(int usualPort) {
            this.usualPort = usualPort;
        }
    }

    /** The error names the variable, and never its value, which may hold a password. */
    static ProxyAddress parse(String variable, String value) {
        Matcher url = URL.matcher(value);
        String complaint = variable + " must have the form [http://][user:password@]host[:port]";
        if (!url.matches()) {
            throw new IllegalArgumentException(complaint);
        }
        Protocol protocol =
                Protocol.valueOf(requireNonNullElse(url.group("scheme"), "http").toUpperCase(Locale.ROOT));
        try {
            return new ProxyAddress(
                    protocol,
                    requireNonNullElse(url.group("name"), url.group("ip")),
                    url.group("port") == null ? protocol.usualPort : Integer.parseInt(url.group("port")),
                    url.group("user") == null ? null : decoded(url.group("user")),
                    decoded(requireNonNullElse(url.group("password"), "")));
        } catch (IllegalArgumentException _) {
            throw new IllegalArgumentException(complaint + ", with %25 for a percent sign");
        }
    }

    public String scheme() {
        return protocol.name().toLowerCase(Locale.ROOT);
    }

    /** The URL without the login. */
    @Override
    public String toString() {
        return scheme() + "://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    private static String decoded(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }
}
