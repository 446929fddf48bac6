package io.olm4j.packageserver.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.packageserver.manifest.ReplyFragment;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class GzipFragmentsTest {

    @Property(tries = 200, seed = "1")
    void anyFragmentsUnpackToTheirConcatenation(@ForAll @Size(max = 12) List<@IntRange(max = 20_000) Integer> sizes)
            throws IOException {
        assertRoundTrip(sizes);
    }

    @Example
    void shortFragmentsCanExceedOneStoredBlock() throws IOException {
        assertRoundTrip(Collections.nCopies(200, 1000));
    }

    private static void assertRoundTrip(List<Integer> sizes) throws IOException {
        Random random = new Random(1);
        List<ReplyFragment> fragments = sizes.stream()
                .map(size -> {
                    byte[] bytes = new byte[size];
                    random.nextBytes(bytes);
                    return ReplyFragment.of(bytes);
                })
                .toList();

        byte[] packed =
                ReplyFragment.join(GzipFragments.encode(fragments.stream().map(List::of))
                        .flatMap(List::stream)
                        .toList());

        assertThat(new GZIPInputStream(new ByteArrayInputStream(packed)).readAllBytes())
                .isEqualTo(ReplyFragment.join(fragments));
    }
}
