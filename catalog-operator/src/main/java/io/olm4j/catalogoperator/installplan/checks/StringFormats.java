package io.olm4j.catalogoperator.installplan.checks;

import com.google.re2j.Pattern;
import java.net.Inet6Address;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The string formats that Kubernetes checks in a custom resource. Refusing too much would block an upgrade for nothing,
 * so where its parsers are intricate, as for e-mail addresses and check digits, only the outline is checked.
 */
final class StringFormats {
    private static final String HEX = "[[:xdigit:]]";
    private static final String OCTET = "0*(25[0-5]|2[0-4]\\d|1?\\d?\\d)";
    private static final String TIME_UNIT = "(?i:ns|[uµμ]s|[smhdw]|nano|micro|milli|sec|min|hr|hour|day|wk|week)";
    private static final int DATE_LENGTH = "2000-01-01".length();
    private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

    private StringFormats() {}

    /** As for Kubernetes, dashes in a format's name mean nothing, and an unknown format admits any text. */
    static boolean admits(String format, String text) {
        return switch (format.replace("-", "")) {
            case "date" -> isDate(text);
            case "datetime" -> isDateTime(text);
            case "duration" -> matches("(?s)[-+]?0|.*\\d\\.?\\s*" + TIME_UNIT + ".*", text);
            case "byte" -> text.length() % 4 == 0 && matches("[A-Za-z0-9+/]*={0,2}", text);
            case "uri" -> matches("\\*|(/|[A-Za-z][-+.A-Za-z0-9]*:)[^[:cntrl:]]*", text);
            case "email" -> matches("(?s).+@.+", text);
            case "hostname" -> text.length() <= 255 && matches("([-\\pL\\pS\\d]{1,63}\\.)*[-\\pL\\pS\\d]{1,63}", text);
            case "ipv4" -> isIpv4(text) || (text.contains(".") && isIpv6(text));
            case "ipv6" -> isIpv6(text);
            case "cidr" -> isCidr(text);
            case "mac" -> matches("XX([-:]XX){5,19}|XXXX(\\.XXXX){2,9}|X{12,40}".replace("X", HEX), text);
            case "uuid" -> isUuid(HEX, HEX, text);
            case "uuid3" -> isUuid("3", HEX, text);
            case "uuid4" -> isUuid("4", "[89abAB]", text);
            case "uuid5" -> isUuid("5", "[89abAB]", text);
            case "bsonobjectid" -> matches(HEX + "{24}", text);
            case "hexcolor" -> matches("#?(" + HEX + "{3}){1,2}", text);
            case "rgbcolor" -> matches("rgb\\(N,N,N\\)".replace("N", "\\s*" + OCTET + "\\s*"), text);
            case "isbn" -> admits("isbn10", text) || admits("isbn13", text);
            case "isbn10" -> matches("[-\\s]*(\\d[-\\s]*){9}[\\dX][-\\s]*", text);
            case "isbn13" -> matches("[-\\s]*(\\d[-\\s]*){13}", text);
            case "creditcard" -> matches("\\D*(\\d\\D*){13,19}", text);
            case "ssn" -> matches("\\d{3}[- ]?\\d\\d[- ]?\\d{4}", text);
            default -> true;
        };
    }

    private static boolean isDate(String text) {
        try {
            return text.length() == DATE_LENGTH && LocalDate.parse(text).getYear() >= 0;
        } catch (DateTimeParseException _) {
            return false;
        }
    }

    private static boolean isDateTime(String text) {
        return matches("(?i)[-\\d]{10}T([01]\\d|2[0-3])(:[0-5]\\d){2}(.\\d+)?(Z|[-+]\\d\\d:\\d\\d)", text)
                && isDate(text.substring(0, DATE_LENGTH));
    }

    private static boolean isIpv4(String text) {
        String[] octets = text.split("\\.", -1);
        return octets.length == 4 && Arrays.stream(octets).allMatch(octet -> matches(OCTET, octet));
    }

    private static boolean isIpv6(String text) {
        if (!text.contains(":") || !matches("[.:[:xdigit:]]+", text)) {
            return false;
        }
        try {
            var _ = Inet6Address.ofLiteral(text);
            return true;
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    private static boolean isCidr(String text) {
        String[] parts = text.split("/", -1);
        if (parts.length != 2 || !matches(OCTET, parts[1])) {
            return false;
        }
        int bits = Integer.parseInt(parts[1]);
        return (isIpv4(parts[0]) && bits <= 32) || (isIpv6(parts[0]) && bits <= 128);
    }

    private static boolean isUuid(String version, String variant, String text) {
        return matches(("X{8}-?X{4}-?" + version + "X{3}-?" + variant + "X{3}-?X{12}").replace("X", HEX), text);
    }

    /** RE2 takes linear time and no stack, whatever a resource holds. */
    private static boolean matches(String syntax, String text) {
        return COMPILED.computeIfAbsent(syntax, Pattern::compile).matches(text);
    }
}
