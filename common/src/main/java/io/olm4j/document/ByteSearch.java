package io.olm4j.document;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches eight bytes at a step, which matters because most of a catalog is very long lines of base64. */
final class ByteSearch {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private ByteSearch() {}

    /** The first position of an ASCII character, or {@code end}. */
    static int find(byte[] bytes, int from, int end, char wanted) {
        return find(bytes, from, end, wanted, wanted);
    }

    /** The first position of either ASCII character, or {@code end}. */
    static int find(byte[] bytes, int from, int end, char one, char other) {
        long ones = ONES * one;
        long others = ONES * other;
        int at = from;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            long hits = zeroes(word ^ ones) | zeroes(word ^ others);
            if (hits != 0) {
                return at + (Long.numberOfTrailingZeros(hits) >> 3);
            }
        }
        while (at < end && bytes[at] != one && bytes[at] != other) {
            at++;
        }
        return at;
    }

    /** The first position of anything but printable ASCII, or {@code end}. */
    static int findUnprintable(byte[] bytes, int from, int end) {
        int at = from;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            if (((word | (word - ONES * ' ') | (word + ONES)) & HIGH_BITS) != 0) {
                break;
            }
        }
        while (at < end && bytes[at] >= ' ' && bytes[at] != 0x7f) {
            at++;
        }
        return at;
    }

    static int count(byte[] bytes, int from, int end, char wanted) {
        int count = 0;
        for (int at = find(bytes, from, end, wanted); at < end; at = find(bytes, at + 1, end, wanted)) {
            count++;
        }
        return count;
    }

    /** Sets the high bit of the lowest zero byte; bits above that one mean nothing. */
    private static long zeroes(long word) {
        return (word - ONES) & ~word & HIGH_BITS;
    }
}
