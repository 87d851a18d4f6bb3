package io.corvid.credentials.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GuardsTest {
    @Test
    void aMirrorIsShownThePoliciesAndNoOtherSetting() {
        Guards guards = Guards.of(
                Map.of(
                        "corvid.policy.orders",
                        "1 schema,encrypted",
                        "corvid.policy.later",
                        "2 other",
                        DocumentSettings.key("peer-1"),
                        "private",
                        "sasl.jaas.config",
                        "private"),
                List.of("schema"),
                List.of());

        assertThat(guards.areReadable()).isTrue();
        assertThat(guards.settings()).doesNotContainValue("private");
        assertThat(guards.recordPolicies())
                .isEqualTo(Map.of("orders", "schema,encrypted", "later", Guards.LATER_POLICY));
        assertThat(guards.hasRecordPolicy("schema")).isTrue();
        assertThat(guards.hasRecordPolicy("schema-id")).isFalse();
    }

    @Test
    void mirroredAccessIsInFormat1AndALaterOneIsRefused() throws IOException {
        String stored = """
                {"format":1,"sources":{"a":{"policy":"version: 1","writable":true,\
                "topics":{"a.t":"t"},"groups":["g"]}}}""";
        Map<String, MirroredAccess> sources =
                Map.of("a", new MirroredAccess("version: 1", Map.of("a.t", "t"), Set.of("g"), true));

        assertThat(MirroredAccess.print(sources)).isEqualTo(stored);
        assertThat(MirroredAccess.parse(stored)).isEqualTo(sources);
        assertThatThrownBy(() -> MirroredAccess.parse("{\"format\":2}")).hasMessageContaining("later release");
    }
}
