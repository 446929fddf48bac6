package io.olm4j.proxy;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;

/** The hosts that are reached directly: loopback, and those that a value of {@code NO_PROXY} lists. */
final class NoProxy {
    private final List<String> rules;

    NoProxy(String value) {
        rules = List.of(
                ("localhost,127.0.0.0/8,::1," + value).toLowerCase(Locale.ROOT).split("[,\\s]+"));
    }

    boolean covers(String host, int port) {
        return rules.stream()
                .map(rule -> rule.replaceFirst("^([^:]*|\\[.*]):" + port + "$", "$1"))
                .anyMatch(rule -> covers(rule, host.toLowerCase(Locale.ROOT)));
    }

    /** A rule is {@code *}, a domain with its subdomains, only those after a dot, an address, or a network. */
    private static boolean covers(String rule, String host) {
        String domain = rule.replaceFirst("^\\*\\.", ".");
        return rule.equals("*")
                || host.equals(domain)
                || host.endsWith(domain.startsWith(".") ? domain : "." + domain)
                || inNetwork(rule, host);
    }

    private static boolean inNetwork(String rule, String host) {
        String[] parts = rule.split("/", 2);
        try {
            byte[] network = InetAddress.ofLiteral(parts[0]).getAddress();
            byte[] address = InetAddress.ofLiteral(host).getAddress();
            int freeBits = parts.length == 1 ? 0 : network.length * Byte.SIZE - Integer.parseInt(parts[1]);
            return network.length == address.length
                    && new BigInteger(1, network)
                                    .xor(new BigInteger(1, address))
                                    .bitLength()
                            <= freeBits;
        } catch (IllegalArgumentException notAddresses) {
            return false;
        }
    }
}
