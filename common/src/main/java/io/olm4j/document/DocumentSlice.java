package io.olm4j.document;

/** The text of one document, as a view of a buffer that the next document will overwrite. */
final class DocumentSlice {
    final byte[] bytes;
    final int start;
    final int end;
    final String source;
    final int line;

    DocumentSlice(byte[] bytes, int start, int end, String source, int line) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.source = source;
        this.line = line;
    }

    int length() {
        return end - start;
    }

    DocumentException failure(int linesIn, String problem) {
        return new DocumentException(source, line + linesIn, problem);
    }
}
