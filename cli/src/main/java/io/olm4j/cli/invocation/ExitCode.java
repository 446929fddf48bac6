package io.olm4j.cli.invocation;

/** How a command has ended. Scripts rely on these. */
public final class ExitCode {
    public static final int DONE = 0;

    /** The command ran, and its answer calls for attention: a finding, a pending change, or no match. */
    public static final int ATTENTION = 1;

    /** The command could not be carried out. */
    public static final int FAILED = 2;

    /** Something in the cluster stands in the way, or the wait ran out. */
    public static final int BLOCKED = 3;

    /** The question was not answered with yes, so nothing was changed. */
    public static final int DECLINED = 4;

    private ExitCode() {}
}
