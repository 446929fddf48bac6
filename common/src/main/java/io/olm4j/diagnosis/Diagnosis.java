package io.olm4j.diagnosis;

/**
 * What is wrong, and what to do. A controller puts both in a status, and the doctor prints them apart.
 *
 * @param cause a clause that can follow a colon
 * @param remedy a sentence, without its full stop
 */
public record Diagnosis(String cause, String remedy) {
    private static final String QUOTE = "The API server says: ";
    private static final int LONGEST_QUOTE = 600;

    static Diagnosis noPath(int port) {
        return new Diagnosis(
                "the control plane cannot reach its pods on port " + port,
                "Add a firewall rule from the control plane to that port, run the pods with hostNetwork, or exclude the port from the service mesh");
    }

    static Diagnosis refusal(int port) {
        return new Diagnosis(
                "connections to its pods are refused on port " + port,
                "Unless they have only just started, check that the server listens on that port, and that no firewall or service mesh rejects the control plane");
    }

    /** The API server's own words, as they end a status message. */
    public static String quote(String error) {
        return QUOTE + error.substring(0, Math.min(error.length(), LONGEST_QUOTE));
    }

    /** The words that a status message quotes, or an empty text. */
    public static String quotedIn(String message) {
        int start = message.indexOf(QUOTE);
        return start < 0 ? "" : message.substring(start + QUOTE.length());
    }

    public String text() {
        return cause + ". " + remedy;
    }
}
