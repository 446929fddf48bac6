package io.olm4j.olmoperator.rbac.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.rbac.Grants;
import io.olm4j.rbac.Rule;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrantsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            get,list:apps:deployments:        | get:apps:deployments:       | true
            get:apps:deployments:             | get,list:apps:deployments:  | false
            get:apps:a: list:apps:a,b:        | get,list:apps:a:            | true
            get:apps:a: list:apps:a,b:        | get,list:apps:a,b:          | false
            *:*:*:                            | escalate:any:thing/sub:name | true
            get,list,watch:apps:a:            | *:apps:a:                   | false
            get:apps:a:                       | get:apps:a/status:          | false
            get:apps:*/status:                | get:apps:a/status:          | true
            get:apps:a/*:                     | get:apps:a/status:          | false
            get:apps:a:x                      | get:apps:a:                 | false
            get:apps:a:x get:apps:a:y         | get:apps:a:x,y              | true
            get:apps:a:x                      | get:apps:a:x,y              | false
            get:/metrics                      | get:/metrics                | true
            get:/logs/*                       | get:/logs/a                 | true
            get:/logs                         | get:/logs/a                 | false
            *:*:*:                            | get:/metrics                | false
            """)
    void covers(String granted, String wanted, boolean expected) {
        Grants grants =
                new Grants(Stream.of(granted.split(" ")).map(GrantsTest::rule).toList());

        assertThat(grants.cover(rule(wanted))).isEqualTo(expected);
    }

    /** Reads {@code verbs:groups:resources:names} or {@code verbs:urls}. */
    private static Rule rule(String text) {
        List<List<String>> parts = Stream.of(text.split(":", -1))
                .map(part -> part.isEmpty() ? List.<String>of() : List.of(part.split(",")))
                .toList();
        return parts.size() == 2
                ? new Rule(parts.get(0), List.of(), List.of(), List.of(), parts.get(1))
                : new Rule(parts.get(0), parts.get(1), parts.get(2), parts.get(3), List.of());
    }
}
