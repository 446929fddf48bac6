package io.olm4j.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the choice is tested, so no address here is contacted. */
class EnvironmentProxyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        # NO_PROXY             | target             | proxied
        corp.test              | corp.test          | false
        corp.test              | a.CORP.test:5000   | false
        corp.test              | notcorp.test       | true
        a.test, .svc,          | a.svc              | false
        .svc                   | svc                | true
        *.corp.test,10.96.0.1  | a.corp.test        | false
        *.corp.test,10.96.0.1  | corp.test          | true
        *.corp.test,10.96.0.1  | 10.96.0.1          | false
        *                      | a.test             | false
        192.0.2.0/25           | 192.0.2.127        | false
        192.0.2.0/25           | 192.0.2.128        | true
        one.test:5000          | one.test:5000      | false
        one.test:5000          | one.test           | true
        2001:db8::/32          | [2001:db8::1]:5000 | false
        [2001:db8::1]          | [2001:db8::1]      | false
        [2001:db8::1]:443      | [2001:db8::1]      | false
        2001:db8::1:443        | [2001:db8::1]      | true
        [::1]                  | localhost:5000     | false
        ''                     | 127.0.0.2          | false
        ''                     | [::1]              | false
        """)
    void goesRoundTheProxyWhereItIsToldTo(String exempt, String host, boolean proxied) {
        for (String variable : List.of("NO_PROXY", "no_proxy")) {
            EnvironmentProxy proxies = new EnvironmentProxy(Map.of("https_proxy", "proxy.test", variable, exempt));
            assertThat(proxies.forUrl(URI.create("https://" + host + "/v2/")).isPresent())
                    .isEqualTo(proxied);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "proxy.test, http://proxy.test:80,,''",
        "HTTPS://proxy.test/, https://proxy.test:443,,''",
        "socks5h://[2001:db8::1], socks5://[2001:db8::1]:1080,,''",
        "http://a%5Cb:c@d+e@proxy.test:3128, http://proxy.test:3128, a\\b, c@d+e"
    })
    void readsAProxyAsGoDoes(String value, String url, String user, String password) {
        assertThat(ProxyAddress.parse("HTTPS_PROXY", value))
                .hasToString(url)
                .extracting(ProxyAddress::user, ProxyAddress::password)
                .containsExactly(user, password);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ftp://user:secret@proxy.test", "http://user:100%secret@proxy.test"})
    void namesAnUnusableVariableAndNotItsValue(String value) {
        assertThatThrownBy(() ->
                        new EnvironmentProxy(Map.of("HTTP_PROXY", value)).forUrl(URI.create("http://registry.test/")))
                .hasMessageContaining("HTTP_PROXY")
                .hasMessageNotContaining("secret");
    }
}
