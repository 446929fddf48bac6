package io.olm4j.bundle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A bundle's {@linkplain LogSeal sealed} archive as lines of text, so that an unpacking pod can hand it over through its log and needs neither
 * network nor permissions. Each line is {@code olm4j-bundle NUMBER/COUNT BASE64}; other lines are ignored.
 */
public final class BundleLog {
    /** As text this stays under the 10 MiB at which a kubelet rotates a log by default. */
    private static final int MAX_ARCHIVE_BYTES = 7 << 20;

    private static final int MAX_LOG_BYTES = 12 << 20;

    /** A line fits in one atomic write to a pipe, so that no other output can land inside it. */
    private static final int BYTES_PER_LINE = 3_000;

    private static final String MARK = "olm4j-bundle ";
    private static final Pattern LINE = Pattern.compile(MARK + "(\\d{1,6})/(\\d{1,6}) ([A-Za-z0-9+/=]++)");

    private BundleLog() {}

    public static void write(BundleFiles files, String recipient, OutputStream log) throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        files.writeArchive(archive);
        if (archive.size() > MAX_ARCHIVE_BYTES) {
            throw new BundleException(files.source() + ": compressed, the bundle is larger than the "
                    + (MAX_ARCHIVE_BYTES >> 20) + " MiB that a pod can hand over; it has to be pulled directly");
        }
        byte[] sealed = LogSeal.seal(archive.toByteArray(), recipient);
        InputStream bytes = new ByteArrayInputStream(sealed);
        int count = Math.ceilDiv(sealed.length, BYTES_PER_LINE);
        for (int number = 1; number <= count; number++) {
            String data = Base64.getEncoder().encodeToString(bytes.readNBytes(BYTES_PER_LINE));
            log.write((MARK + number + "/" + count + " " + data + "\n").getBytes(ISO_8859_1));
        }
        log.flush();
    }

    /**
     * Reads a whole log.
     *
     * @throws EOFException if lines are missing, so that reading again or running another pod may help
     */
    public static BundleFiles read(InputStream log, LogSeal seal, String source) throws IOException {
        Matcher line = LINE.matcher(new String(log.readNBytes(MAX_LOG_BYTES), ISO_8859_1));
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        int expected = 1;
        while (line.find() && Integer.parseInt(line.group(1)) == expected) {
            try {
                archive.writeBytes(Base64.getDecoder().decode(line.group(3)));
            } catch (IllegalArgumentException e) {
                break;
            }
            if (Integer.parseInt(line.group(2)) == expected) {
                return BundleFiles.ofArchive(
                        new ByteArrayInputStream(seal.open(archive.toByteArray(), source)), source);
            }
            expected++;
        }
        throw new EOFException(source + ": the unpacking pod's log lacks line " + expected + " of the bundle");
    }
}
