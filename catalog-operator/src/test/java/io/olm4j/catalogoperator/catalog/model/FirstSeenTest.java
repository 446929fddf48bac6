package io.olm4j.catalogoperator.catalog.model;

import static io.olm4j.testing.Entry.content;
import static io.olm4j.testing.Entry.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FirstSeenTest {
    private static final Instant EARLY = Instant.parse("2026-01-01T00:00:00Z");
    private static final Instant LATE = EARLY.plusSeconds(60);

    @Test
    void aReleaseKeepsItsAgeInAnyChannelButNotWithAnotherImage() {
        FirstSeen first = new FirstSeen(Map.of("edited", "by hand"))
                .after(content(entry("app", "1.0.0"), entry("app", "2.0.0").image("a"), entry("gone", "1.0.0")), EARLY);

        FirstSeen next = first.after(
                content(entry("app", "1.0.0").in("fast"), entry("app", "2.0.0").image("b")), LATE);

        assertThat(next.of(entry("app", "1.0.0").build())).contains(EARLY);
        assertThat(next.of(entry("app", "2.0.0").image("b").build())).contains(LATE);
        assertThat(next.of(entry("gone", "1.0.0").build())).isEmpty();
    }
}
