package io.corvid.broker.engine.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.policy.ProducedRecord;
import io.corvid.api.policy.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncryptedPolicyTest {
    private static final byte[] PLAIN = "{\"iban\":\"DE02\"}".getBytes(UTF_8);

    private static byte[] stored(String name) throws IOException {
        return Files.readAllBytes(Path.of("../serde-encrypted/src/test/resources/v1", name + ".bin"));
    }

    private static Verdict check(byte[] key, byte[] value, Map<String, byte[]> headers, Map<String, String> options) {
        return new EncryptedPolicy().check(ProducedRecord.of("orders", key, value, headers, options));
    }

    private static Verdict check(byte[] value) {
        return check(PLAIN, value, Map.of(), Map.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret", "recipients", "compressed", "schema-prefix", "schema-header"})
    void everyKindOfEnvelopePasses(String name) throws IOException {
        assertThat(check(stored(name))).isSameAs(Verdict.ACCEPT);
    }

    @Test
    void aTombstonePassesAndWhatIsNoWholeEnvelopeDoesNot() throws IOException {
        byte[] envelope = stored("secret");

        assertThat(check(null)).isSameAs(Verdict.ACCEPT);
        assertThat(check(PLAIN).reason()).startsWith("its value is not encrypted");
        assertThat(check(new byte[0]).reason()).startsWith("its value is not encrypted");
        assertThat(check(Arrays.copyOf(envelope, 100)).reason()).startsWith("its value is truncated");
        assertThat(check(Arrays.copyOf(envelope, 200)).reason()).startsWith("its value was changed");
    }

    @Test
    void keysAreCheckedOnRequest() throws IOException {
        Map<String, String> keys = Map.of("keys", "true");

        assertThat(check(PLAIN, null, Map.of(), keys).reason()).startsWith("its key is not encrypted");
        assertThat(check(stored("key"), PLAIN, Map.of(), keys).reason()).startsWith("its value is not encrypted");
        assertThat(check(stored("key"), stored("secret"), Map.of(), keys)).isSameAs(Verdict.ACCEPT);
        assertThat(check(null, stored("secret"), Map.of(), keys)).isSameAs(Verdict.ACCEPT);
    }

    @Test
    void aKeyThatShowsNoSchemaMayComeWithAnyHeader() throws IOException {
        Map<String, byte[]> headers = Map.of("__key_schema_id", new byte[] {0, 0, 0, 0, 8});
        Map<String, String> keys = Map.of("keys", "true");

        assertThat(check(stored("key"), null, headers, keys)).isSameAs(Verdict.ACCEPT);
        assertThat(check(stored("schema-prefix"), null, headers, keys).reason())
                .startsWith("its header __key_schema_id");
    }

    @Test
    void aSchemasHeaderMustBeTheAuthenticatedOne() throws IOException {
        Map<String, byte[]> own = Map.of("__value_schema_id", Arrays.copyOf(new byte[] {1, 9, 9}, 17));
        Map<String, byte[]> other = Map.of("__value_schema_id", new byte[] {0, 0, 0, 0, 8});

        assertThat(check(null, stored("schema-header"), own, Map.of())).isSameAs(Verdict.ACCEPT);
        assertThat(check(null, stored("schema-header"), other, Map.of()).reason())
                .startsWith("its header __value_schema_id");
        assertThat(check(null, stored("schema-prefix"), other, Map.of()).reason())
                .startsWith("its header __value_schema_id");
    }
}
