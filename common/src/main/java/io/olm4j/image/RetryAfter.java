package io.olm4j.image;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hc.client5.http.utils.DateUtils;

/** Remembers which repositories have asked to be left alone, and until when. */
final class RetryAfter {
    /** A wrong date must not shut a repository out for good. */
    private static final Duration LONGEST = Duration.ofHours(1);

    private final Map<URI, Instant> until = new ConcurrentHashMap<>();

    /** The wait that an answer asks for, in seconds or as a date. */
    static Duration askedBy(RegistryReply reply) {
        String value = reply.headers().firstValue("Retry-After").orElse("");
        Instant date = DateUtils.parseStandardDate(value);
        Duration asked = date == null ? Duration.ZERO : Duration.between(Instant.now(), date);
        if (value.matches("\\d{1,18}")) {
            asked = Duration.ofSeconds(Long.parseLong(value));
        }
        return Collections.min(List.of(asked, LONGEST));
    }

    void note(URI repository, Duration wait) {
        Instant now = Instant.now();
        until.values().removeIf(now::isAfter);
        if (wait.isPositive()) {
            until.put(repository, now.plus(wait));
        }
    }

    /** Not positive if the repository may be asked. */
    Duration remaining(URI repository) {
        Instant end = until.get(repository);
        return end == null ? Duration.ZERO : Duration.between(Instant.now(), end);
    }
}
