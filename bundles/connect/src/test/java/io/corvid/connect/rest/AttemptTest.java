package io.corvid.connect.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.corvid.api.audit.Act;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.connect.runtime.rest.errors.ConnectRestException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttemptTest {
    private static Attempt attempt(Route route, Map<String, String> parameters, String body) throws IOException {
        byte[] json = body.replace('`', '"').getBytes(UTF_8);
        return new Attempt(route, parameters, Bodies.read(route, new ByteArrayInputStream(json)));
    }

    @Test
    void theEventHasEveryKeyAndOnlyTheValuesOfConnectsOwn() throws IOException {
        Act act = attempt(Route.CREATE, Map.of(), "{`name`: ` c `, `config`: {`topics`: `t`, `url`: `db://me:x@host`}}")
                .act();
        assertThat(act)
                .isEqualTo(Act.of("connector.create", "c").with("config", Map.of("topics", "t", "url", "[hidden]")));
    }

    @Test
    void theNameThatIsAuthorizedIsTheOneThatKafkaGets() throws IOException {
        Attempt twice = attempt(Route.CREATE, Map.of(), "{`name`: `mine`, `config`: {}, `name`: `theirs`}");
        assertThat(twice.subject()).isEqualTo("theirs");
        assertThat(new String(Bodies.bytesOf(twice.body()), UTF_8)).doesNotContain("mine");

        assertThat(attempt(Route.REPLACE, Map.of("connector", "theirs"), "{`name`: `mine`}")
                        .subject())
                .isEqualTo("theirs");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "CREATE | {`password`: hunter2} | not valid JSON at line: 1",
                "CREATE | `hunter2` | must be a JSON object",
                "CREATE | {`name`: `c`, `config`: `hunter2`} | the object",
                "REPLACE | {`config`: {`password`: `hunter2`}} | no object around them",
                "PATCH | {`topics`: [`hunter2`]} | with commas"
            })
    void aWrongBodyIsRefusedAndNotQuoted(Route route, String body, String remedy) {
        assertThatExceptionOfType(ConnectRestException.class)
                .isThrownBy(() -> attempt(route, Map.of(), body))
                .matches(refusal -> refusal.statusCode() == 400)
                .withMessageContaining(remedy)
                .withMessageNotContaining("hunter2");
    }
}
