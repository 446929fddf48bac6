package io.olm4j.packageserver.manifest;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A package's picture. Its media type is always an image's, whatever the catalog says. */
public record Icon(String mediaType, ReplyFragment image, String version) {
    private static final Pattern IMAGE_TYPE = Pattern.compile("image/[a-z0-9][a-z0-9.+-]{0,40}");
    private static final String SVG = "image/svg+xml";

    public static final Icon PLACEHOLDER = of(SVG, """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">\
            <path d="M32 6 56 19v26L32 58 8 45V19zM8 19l24 13 24-13M32 32v26" \
            fill="#e4e6e9" stroke="#868b94" stroke-width="3" stroke-linejoin="round"/></svg>
            """.getBytes(StandardCharsets.UTF_8));

    /** Empty unless the data is base64, and either is declared as an image or looks like one. */
    static Optional<Icon> decode(String base64, String declaredType) {
        byte[] image;
        try {
            image = decodeBase64(base64);
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
        if (image.length == 0) {
            return Optional.empty();
        }
        String type = declaredType.strip().toLowerCase(Locale.ROOT);
        return (IMAGE_TYPE.matcher(type).matches() ? Optional.of(type) : recognise(image))
                .map(mediaType -> of(mediaType, image));
    }

    /** Some icons are wrapped in lines. The decoder that allows for this is several times slower. */
    private static byte[] decodeBase64(String text) {
        try {
            return Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException _) {
            return Base64.getMimeDecoder().decode(text);
        }
    }

    private static Icon of(String mediaType, byte[] image) {
        return new Icon(
                mediaType,
                ReplyFragment.of(image),
                new Fingerprint().add(mediaType).add(image).finish());
    }

    private static Optional<String> recognise(byte[] image) {
        String start = new String(image, 0, Math.min(image.length, 4), StandardCharsets.ISO_8859_1);
        if (start.startsWith("\377\330\377")) {
            return Optional.of("image/jpeg");
        }
        return switch (start) {
            case "\211PNG" -> Optional.of("image/png");
            case "GIF8" -> Optional.of("image/gif");
            case "<svg" -> Optional.of(SVG);
            default -> Optional.empty();
        };
    }
}
