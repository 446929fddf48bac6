package io.olm4j.catalogclient;

/** Pauses that grow slowly, so that a server is noticed within about a tenth of the time that it took to start. */
final class RedialPause {
    private static final long FIRST_MILLIS = 20;
    private static final long LONGEST_MILLIS = 3_000;

    private long millis = FIRST_MILLIS;

    void pause() throws InterruptedException {
        Thread.sleep(millis);
        millis = Math.min(millis + millis / 10, LONGEST_MILLIS);
    }

    void reset() {
        millis = FIRST_MILLIS;
    }
}
