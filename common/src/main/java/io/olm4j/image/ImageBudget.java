package io.olm4j.image;

/** What has been used of some {@link ImageLimits}. */
final class ImageBudget {
    /** Names stay in memory, so they are limited too: to this many characters for each permitted entry. */
    private static final int MEAN_NAME_LENGTH = 200;

    private final ImageLimits limits;
    private long bytes;
    private long entries;
    private long nameLengths;

    ImageBudget(ImageLimits limits) {
        this.limits = limits;
    }

    ImageBudget copy() {
        ImageBudget copy = new ImageBudget(limits);
        copy.bytes = bytes;
        copy.entries = entries;
        copy.nameLengths = nameLengths;
        return copy;
    }

    void spendBytes(long size) throws ImageException {
        if (size > limits.bytes() - bytes) {
            throw ImageException.tooLarge("it unpacks to more than the limit of " + (limits.bytes() >> 20) + " MiB");
        }
        bytes += size;
    }

    void spendEntry(int nameLength) throws ImageException {
        nameLengths += nameLength;
        if (++entries > limits.entries()) {
            throw ImageException.tooLarge("it holds more than the limit of " + limits.entries() + " files");
        }
        if (nameLengths > (long) limits.entries() * MEAN_NAME_LENGTH) {
            throw ImageException.tooLarge("its file names are too long in total");
        }
    }
}
