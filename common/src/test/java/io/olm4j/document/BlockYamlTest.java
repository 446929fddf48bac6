package io.olm4j.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.testing.Corpus;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;

/** Whatever the fast path accepts, the library must accept and read the same. */
class BlockYamlTest {
    private static final List<String> WORDS = List.of(
            "a",
            "key",
            "two words",
            " ",
            "  ",
            "\n",
            "\n\n",
            ":",
            ": ",
            " #",
            "#",
            "-",
            "- ",
            "'",
            "\"",
            "\\",
            "yes",
            "null",
            "~",
            "=",
            "1",
            "0x1F",
            "1.5",
            "1e3",
            "2020-01-01",
            "é",
            "日本",
            "😀",
            "{}",
            "[",
            "|",
            "---",
            "...");
    private static final List<String> NOISE = Stream.concat(
                    WORDS.stream(),
                    Stream.of(
                            "\t",
                            "\r",
                            "\r\n",
                            "\u0085",
                            "\u2028",
                            "\ufeff",
                            "\u00a0",
                            "\0",
                            "&a ",
                            "*a",
                            "!!str ",
                            "<<: ",
                            "? ",
                            ">",
                            "|+",
                            "|-",
                            "|2",
                            "\\n",
                            "\\x41",
                            "\\u00e9",
                            "\\U0001F600",
                            "\\\n",
                            "''",
                            ",",
                            "]",
                            "%",
                            "@",
                            ".inf",
                            "\n  ",
                            "\n    ",
                            "\n- ",
                            "\nk: ",
                            "\n  k:",
                            "\n# c",
                            "\n---\n",
                            "\n...\n"))
            .toList();
    private static final List<String> SEEDS = List.of(
            "---\nschema: olm.channel # c\nentries:\n- name: a.v1\n  skips:\n    - a.v0\n    -\n- {}\n\n# c\nlast:\n",
            "a: |\n  one\n\n    two\n   \n  # three\n\nb: |-\n x\nc: |+\n  y\n\nd:\n- |2\n    z\n",
            "a: plain text\n  goes on\n\n  - and on#here\nb:\n  below\n  too\n1.5: x:y\n",
            "a: \"one \\\" \\t \\u00e9\n  two \\\n  \\ three\n\n  four\"\n'b c': 'it''s\n  so '\n\"d\": ''\n",
            "- - a\n  - b: []\n    c:\n    - d\n-   e: -1\n    f:\n      g: ~",
            "a: b");

    @Property(tries = 2000, seed = "20260101")
    void agreesOnWhatAnEmitterWrites(@ForAll("emitted") String yaml) {
        Statistics.collect(agree(yaml.getBytes(UTF_8)));
        Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 50));
    }

    /** A longer run takes {@code -Dfuzz.rounds} and {@code -Dfuzz.seed}. */
    @Test
    void agreesOnDamagedDocuments() {
        int rounds = Integer.getInteger("fuzz.rounds", 100_000);
        Random random = new Random(Long.getLong("fuzz.seed", 1));
        int accepted = 0;
        for (int round = 0; round < rounds; round++) {
            accepted += agree(damage(SEEDS.get(random.nextInt(SEEDS.size())), random)) ? 1 : 0;
        }
        assertThat(accepted).isBetween(rounds / 10, rounds * 9 / 10);
    }

    @Test
    void takesTheUsualForms() {
        assertThat(SEEDS).allMatch(seed -> agree(seed.getBytes(UTF_8)));
    }

    @Test
    void agreesOnPublishedCatalogsAndTakesNearlyAll() throws IOException {
        List<Boolean> accepted = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Corpus.catalog())) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".yaml")).toList()) {
                try (InputStream in = Files.newInputStream(file);
                        DocumentSplitter splitter = new DocumentSplitter(in, file.toString())) {
                    for (DocumentSlice slice = splitter.nextYaml(); slice != null; slice = splitter.nextYaml()) {
                        accepted.add(agree(slice));
                    }
                }
            }
        }
        assertThat(accepted.stream().filter(taken -> taken).count()).isGreaterThan(accepted.size() * 9L / 10);
    }

    @Provide
    Arbitrary<String> emitted() {
        return Combinators.combine(
                        Arbitraries.maps(text(), tree(3)).ofMinSize(1).ofMaxSize(3),
                        Arbitraries.of(
                                ScalarStyle.PLAIN,
                                ScalarStyle.PLAIN,
                                ScalarStyle.SINGLE_QUOTED,
                                ScalarStyle.DOUBLE_QUOTED),
                        Arbitraries.integers().between(2, 5),
                        Arbitraries.of(12, 40, 1000),
                        Arbitraries.of(true, false))
                .as((tree, style, indent, width, marked) -> {
                    DumperOptions options = new DumperOptions();
                    options.setDefaultFlowStyle(FlowStyle.BLOCK);
                    options.setDefaultScalarStyle(style);
                    options.setIndent(indent);
                    options.setIndicatorIndent(marked ? indent - 2 : 0);
                    options.setWidth(width);
                    options.setExplicitStart(marked);
                    options.setDereferenceAliases(true);
                    return new org.yaml.snakeyaml.Yaml(options).dump(tree);
                });
    }

    private static Arbitrary<?> tree(int depth) {
        Arbitrary<String> prose = Arbitraries.of(WORDS).list().ofMaxSize(12).map(words -> String.join("", words));
        if (depth == 0) {
            return prose;
        }
        Arbitrary<?> below = tree(depth - 1);
        return Arbitraries.<Object>oneOf(
                prose,
                below.list().ofMaxSize(3),
                Arbitraries.maps(text(), below).ofMaxSize(3));
    }

    private static Arbitrary<String> text() {
        return Arbitraries.of(WORDS).filter(word -> !word.contains("\n"));
    }

    private static byte[] damage(String seed, Random random) {
        StringBuilder text = new StringBuilder(seed);
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            switch (random.nextInt(8)) {
                case 0, 1 -> text.delete(at, at + 1 + random.nextInt(4));
                case 2 -> text.setLength(at);
                case 3 -> text.insert(at, seed.substring(random.nextInt(seed.length())));
                default -> text.insert(at, NOISE.get(random.nextInt(NOISE.size())));
            }
        }
        byte[] bytes = text.toString().getBytes(UTF_8);
        if (bytes.length > 0 && random.nextInt(10) == 0) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return bytes;
    }

    /** The bytes lie between others, as they do in a stream's buffer. */
    private static boolean agree(byte[] yaml) {
        byte[] buffer = ("x" + " ".repeat(yaml.length) + ": x\"'").getBytes(UTF_8);
        System.arraycopy(yaml, 0, buffer, 1, yaml.length);
        return agree(new DocumentSlice(buffer, 1, 1 + yaml.length, "test", 1));
    }

    private static boolean agree(DocumentSlice slice) {
        Optional<Document> fast = BlockYaml.parse(slice);
        if (fast.isPresent()) {
            Object library;
            try {
                library = LibraryYaml.parse(slice, new AliasBudget());
            } catch (DocumentException refusal) {
                library = refusal;
            }
            assertThat(library)
                    .as(() -> Printable.line(new String(slice.bytes, slice.start, slice.length(), UTF_8)))
                    .isEqualTo(List.of(fast.get()));
        }
        return fast.isPresent();
    }
}
