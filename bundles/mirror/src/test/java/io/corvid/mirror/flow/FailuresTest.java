package io.corvid.mirror.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class FailuresTest {
    private static final Map<String, String> FAILED = Map.of("Records", "TopicAuthorizationException: no");

    @Test
    void aConnectorThatKeepsFailingIsRestartedAtAPaceAndStaysAFaultBetweenItsFailures() {
        Failures failures = new Failures();

        assertThat(failures.note(FAILED, 0)).isEmpty();
        assertThat(failures.note(FAILED, 2000)).containsExactly("Records");
        assertThat(failures.note(Map.of(), 3000)).isEmpty();
        assertThat(failures.lines()).singleElement().asString().contains("the rights that it needs");
        assertThat(failures.note(FAILED, 4000)).isEmpty();
        assertThat(failures.note(FAILED, 12_000)).containsExactly("Records");

        failures.note(Map.of(), 28_000);
        assertThat(failures.lines()).isEmpty();
    }
}
