package io.corvid.audit.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollectorTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"https://siem.example/in?key=1", "http://127.0.0.1:9/in", "HTTP://LocalHost/", "http://[::1]:9"})
    void tlsGoesAnywhereAndPlainHttpToLoopback(String url) {
        assertThat(Collector.parse(url)).hasToString(url);
    }

    @ParameterizedTest
    @CsvSource({
        "http://siem.example/?key=hunter2, loopback only",
        "http://127.0.0.1.example/, loopback only",
        "https://me:hunter2@siem.example/, corvid.audit.http.token",
        "siem.example/hunter2, not a URL",
        "https://siem.example/hunter2 x, not a URL",
        "'', is not set"
    })
    void anythingElseIsRefusedWithoutItsSecrets(String url, String message) {
        assertThatThrownBy(() -> Collector.parse(url))
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void retryAfterIsSecondsOrADate() {
        Instant now = Instant.parse("2027-01-01T00:00:00Z");

        assertThat(Collector.pause(" 120", now)).contains(Duration.ofMinutes(2));
        assertThat(Collector.pause("Fri, 01 Jan 2027 00:00:07 GMT", now)).contains(Duration.ofSeconds(7));
        assertThat(Collector.pause("soon", now)).isEmpty();
    }
}
