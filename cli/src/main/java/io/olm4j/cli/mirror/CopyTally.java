package io.olm4j.cli.mirror;

import io.olm4j.cli.invocation.Terminal;
import io.olm4j.image.Descriptor;
import java.util.Collection;
import java.util.Locale;

/** Counts what has been copied and what was there already, and shows that as it goes. */
final class CopyTally {
    private final Terminal terminal;
    private final long total;
    private long copied;
    private long present;

    CopyTally(Terminal terminal, Collection<Descriptor> blobs) {
        this.terminal = terminal;
        this.total = blobs.stream().mapToLong(Descriptor::size).sum();
    }

    synchronized void add(Descriptor blob, boolean wasPresent) {
        copied += wasPresent ? 0 : blob.size();
        present += wasPresent ? blob.size() : 0;
        terminal.progress("Copying: " + size(copied + present) + " of " + size(total));
    }

    String total() {
        return size(total);
    }

    synchronized String summary() {
        return "Copied " + size(copied) + (present == 0 ? "." : "; " + size(present) + " were there already.");
    }

    private static String size(long bytes) {
        return bytes < 1 << 20
                ? Math.ceilDiv(bytes, 1 << 10) + " KiB"
                : String.format(Locale.ROOT, "%.1f MiB", bytes / (double) (1 << 20));
    }
}
