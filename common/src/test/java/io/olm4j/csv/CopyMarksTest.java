package io.olm4j.csv;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyMarksTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        metadata: {namespace: a}                                         | a | false | false
        metadata: {namespace: a, annotations: {olm.operatorNamespace: a}} | a | false | false
        metadata: {namespace: a, annotations: {olm.operatorNamespace: b}} | b | true  | false
        metadata: {namespace: a, labels: {olm.copiedFrom: b}}            | b | true  | true
        {metadata: {namespace: a}, status: {reason: Copied}}             | a | true  | true
        """)
    void tellsOriginalsFromCopiesAndExports(String yaml, String source, boolean copy, boolean madeByOlm)
            throws IOException {
        JsonNode csv = new YAMLMapper().readTree(yaml);

        assertThat(List.<Object>of(CopyMarks.sourceOf(csv), CopyMarks.isCopy(csv), CopyMarks.isMadeByOlm(csv)))
                .containsExactly(source, copy, madeByOlm);
    }
}
