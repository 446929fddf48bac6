package io.olm4j.packageserver.api;

import io.olm4j.packageserver.manifest.ReplyFragment;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Makes one gzip stream out of fragments that were each compressed once, so that a reply compresses nothing. */
final class GzipFragments {
    private static final ReplyFragment HEADER = ReplyFragment.of(HexFormat.of().parseHex("1f8b08000000000000ff"));

    /** Shorter fragments are mostly made for one reply, and travel as they are. */
    private static final int WORTH_DEFLATING = 1024;

    private static final int POLYNOMIAL = 0xedb88320;
    private static final int X_TO_THE_8 = 1 << 23;

    private final ByteArrayOutputStream plain = new ByteArrayOutputStream();
    private int crc;
    private int length;

    private GzipFragments() {}

    static Stream<List<ReplyFragment>> encode(Stream<List<ReplyFragment>> parts) {
        GzipFragments gzip = new GzipFragments();
        return Stream.concat(
                Stream.concat(Stream.of(List.of(HEADER)), parts.map(gzip::blocks)),
                Stream.of(gzip).map(GzipFragments::end));
    }

    private List<ReplyFragment> blocks(List<ReplyFragment> part) {
        List<ReplyFragment> blocks = new ArrayList<>();
        for (ReplyFragment fragment : part) {
            if (fragment.bytes().length >= WORTH_DEFLATING) {
                blocks.add(stored(false));
                blocks.add(fragment.deflated().blocks());
                append(fragment.deflated().crc(), fragment.bytes().length);
            } else {
                plain.writeBytes(fragment.bytes());
                if (plain.size() > Short.MAX_VALUE) {
                    blocks.add(stored(false));
                }
            }
        }
        return blocks;
    }

    private List<ReplyFragment> end() {
        ReplyFragment last = stored(true);
        return List.of(
                last,
                ReplyFragment.of(littleEndian(8).putInt(crc).putInt(length).array()));
    }

    /** The plain bytes gathered so far, as a block that is not compressed. */
    private ReplyFragment stored(boolean last) {
        byte[] bytes = plain.toByteArray();
        plain.reset();
        CRC32 sum = new CRC32();
        sum.update(bytes);
        append((int) sum.getValue(), bytes.length);
        return ReplyFragment.of(littleEndian(5 + bytes.length)
                .put((byte) (last ? 1 : 0))
                .putShort((short) bytes.length)
                .putShort((short) ~bytes.length)
                .put(bytes)
                .array());
    }

    /** A CRC is a remainder of polynomials: appending n bytes multiplies it by x^(8n), and adds theirs. */
    private void append(int theirCrc, int count) {
        int power = X_TO_THE_8;
        for (int bits = count; bits != 0; bits >>>= 1) {
            if ((bits & 1) == 1) {
                crc = multiply(crc, power);
            }
            power = multiply(power, power);
        }
        crc ^= theirCrc;
        length += count;
    }

    /** The highest bit stands for x^0. */
    private static int multiply(int left, int right) {
        int product = 0;
        int shifted = right;
        for (int bits = left; bits != 0; bits <<= 1) {
            product ^= shifted & (bits >> 31);
            shifted = (shifted >>> 1) ^ (POLYNOMIAL & -(shifted & 1));
        }
        return product;
    }

    private static ByteBuffer littleEndian(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
