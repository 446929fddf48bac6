package io.olm4j.packageserver.api;

import java.time.Duration;

/** The Age column, at the precision that kubectl users know: 95s, 7m3s, 45m, 5h20m, 30h, 3d4h, 90d, 2y10d. */
final class AgeColumn {
    private static final long MINUTE = 60;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;
    private static final long YEAR = 365 * DAY;

    private AgeColumn() {}

    static String of(Duration age) {
        long seconds = Math.max(0, age.toSeconds());
        if (seconds < 2 * MINUTE) {
            return seconds + "s";
        }
        if (seconds < 3 * HOUR) {
            return seconds / MINUTE + "m" + detail(seconds < 10 * MINUTE, seconds % MINUTE, "s");
        }
        if (seconds < 2 * DAY) {
            return seconds / HOUR + "h" + detail(seconds < 8 * HOUR, seconds % HOUR / MINUTE, "m");
        }
        if (seconds < 2 * YEAR) {
            return seconds / DAY + "d" + detail(seconds < 8 * DAY, seconds % DAY / HOUR, "h");
        }
        return seconds / YEAR + "y" + detail(seconds < 8 * YEAR, seconds % YEAR / DAY, "d");
    }

    private static String detail(boolean wanted, long amount, String unit) {
        return wanted && amount > 0 ? amount + unit : "";
    }
}
