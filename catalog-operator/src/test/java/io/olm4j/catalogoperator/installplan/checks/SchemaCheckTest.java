package io.olm4j.catalogoperator.installplan.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.json.JsonTrees;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaCheckTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type':'integer'}                                     | 2.0        |
            {'type':'integer'}                                     | 2.5        | the resource must be of type integer
            {'x-kubernetes-int-or-string':true}                    | '50%'      |
            {'enum':['a']}                                         | 'b'        | the resource must be one of ["a"]
            {'pattern':'^[[:alpha:]]+$'}                           | 'a1'       | the resource must match ^[[:alpha:]]+$
            {'minimum':1,'exclusiveMinimum':true}                  | 1          | the resource must be more than 1
            {'required':['a'],'properties':{'a':{}}}               | {'a':null} | a is required
            {'required':['a'],'properties':{'a':{'default':1}}}    | {}         |
            {'properties':{'a':{'type':'string'}}}                 | {'b':1}    |
            {'additionalProperties':{'items':{'maxLength':1}}}     | {'a':['xy']} | a[0] must have at most 1 characters
            {'oneOf':[{'required':['a']},{'required':['b']}]}      | {'a':1,'b':1} | the resource must match exactly one schema of oneOf
            """)
    void aResourceIsJudgedAsKubernetesWould(String schema, String value, String fault) {
        assertThat(new SchemaCheck(json(schema)).faults(json(value)))
                .isEqualTo(Stream.ofNullable(fault).toList());
    }

    private static JsonNode json(String text) {
        return JsonTrees.parse(text.replace('\'', '"'));
    }
}
