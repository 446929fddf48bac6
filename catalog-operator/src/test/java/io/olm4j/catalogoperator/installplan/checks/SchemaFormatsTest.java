package io.olm4j.catalogoperator.installplan.checks;

import static io.olm4j.catalogoperator.testing.Tenant.eventually;
import static io.olm4j.json.JsonTrees.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.catalogoperator.testing.Samples;
import io.olm4j.catalogoperator.testing.Tenant;
import io.olm4j.controller.ApiException;
import io.olm4j.controller.ControllerRuntime;
import io.olm4j.json.JsonTrees;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Holds {@link SchemaCheck} to the API server's own verdicts. */
@QuarkusTest
class SchemaFormatsTest {

    /** A format, and then texts of which it admits some but not all. */
    private static final String TEXTS = """
            date|2024-02-29|2023-02-29|24-02-01|+10000-01-01
            date-time|2024-02-29T23:59:59.5+01:00|2024-02-29t00:00:00z|2024-02-29T24:00:00Z|2024-02-29T10:00:00
            duration|1h30m|0|1.5s|3 days|22 ns|5|soon
            byte|aGk=|aGk|a-k=
            uri|https://example.com/a?b#c|/path|urn:x:y|example.com/a
            email|a@example.com|A B <a@example.com>|example.com
            hostname|localhost|a-b.example.com|bücher.example|a..example|a_b
            ipv4|192.0.2.1|192.000.002.001|::ffff:192.0.2.1|192.0.2.256|192.0.2|2001:db8::1
            ipv6|2001:db8::1|::|::ffff:192.0.2.1|2001:db8::1::2|192.0.2.1|[2001:db8::1]
            cidr|192.0.2.0/24|2001:db8::/128|192.0.2.0/33|192.0.2.0
            mac|00:00:5e:00:53:01|00-00-5E-00-53-01|0000.5e00.5301|00:00:5e:00:53
            uuid|6BA7B810-9DAD-11D1-80B4-00C04FD430C8|6ba7b8109dad11d180b400c04fd430c8|6ba7b810
            uuid3|6ba7b810-9dad-31d1-00b4-00c04fd430c8|6ba7b810-9dad-41d1-80b4-00c04fd430c8
            uuid4|6ba7b810-9dad-41d1-B0b4-00c04fd430c8|6ba7b810-9dad-41d1-c0b4-00c04fd430c8
            uuid5|6ba7b810-9dad-51d1-80b4-00c04fd430c8|6ba7b810-9dad-41d1-80b4-00c04fd430c8
            bsonobjectid|507f1f77bcf86cd799439011|507f1f77
            hexcolor|#fff|00FF00|#ffff
            rgbcolor|rgb(0, 128,255)|rgb(0,0,256)
            isbn|0-306-40615-2|978-0-306-40615-7|12345
            isbn10|080442957X|978-0-306-40615-7
            isbn13|9780306406157|080442957X
            creditcard|4111 1111 1111 1111|4111
            ssn|000-12-3456|000-12-345
            """;

    @Inject
    ControllerRuntime cluster;

    private Tenant tenant;
    private Kind widgets;
    private int created;

    private record Case(String format, List<String> values) {}

    @Test
    void eachFormatAdmitsWhatTheApiServerAdmits() {
        List<Case> cases = TEXTS.lines()
                .map(line -> List.of(line.split("\\|", -1)))
                .map(cells -> new Case(cells.getFirst(), cells.subList(1, cells.size())))
                .toList();
        ObjectNode fields = object();
        cases.forEach(one -> fields.set(one.format(), object("type", "string", "format", one.format())));
        ObjectNode schema = object("type", "object", "properties", fields);
        define(schema);

        SchemaCheck check = new SchemaCheck(schema);
        SoftAssertions softly = new SoftAssertions();
        for (Case one : cases) {
            List<ObjectNode> values = one.values().stream()
                    .map(value -> object(one.format(), value))
                    .toList();
            List<ObjectNode> admitted = values.stream().filter(this::isAdmitted).toList();
            softly.assertThat(admitted).as(one.format()).isNotEmpty().hasSizeLessThan(values.size());
            softly.assertThat(values.stream()
                            .filter(value -> check.faults(value).isEmpty())
                            .toList())
                    .isEqualTo(admitted);
        }
        softly.assertAll();
    }

    private void define(ObjectNode schema) {
        tenant = new Tenant(cluster);
        String group = tenant.namespace() + ".example.com";
        widgets = new Kind(group + "/v1", "Widget", "widgets");
        Key crd = Key.of(cluster.api().create(Kind.CRD, Samples.crd(group, "v1", schema)));
        eventually(() -> assertThat(cluster.api().get(Kind.CRD, crd))
                .hasValueSatisfying(
                        now -> assertThat(JsonTrees.holds(now, "Established")).isTrue()));
    }

    private boolean isAdmitted(ObjectNode value) {
        try {
            tenant.create(widgets, "widget-" + created++, object("size", value));
            return true;
        } catch (ApiException e) {
            assertThat(e.code()).as(e.getMessage()).isEqualTo(422);
            return false;
        }
    }
}
