package io.corvid.platform.plan;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.command.CommandException;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EnginesTest {
    @Test
    void whatAnEngineCannotServeIsRefusedByName() throws CommandException {
        Engines.check(Set.of("broker", "registry", "s3-tiered"));
        Engines.check(Set.of("broker-zk", "acl", "restricted", "audit-topic", "vault"));

        assertThatThrownBy(() -> Engines.check(Set.of("broker-zk", "acl", "registry")))
                .hasMessageContaining("broker-zk cannot run registry.");
        assertThatThrownBy(() -> Engines.check(Set.of("zookeeper", "acl")))
                .hasMessageContaining("zookeeper cannot run acl.");
        assertThatThrownBy(() -> Engines.check(Set.of("broker", "broker-zk"))).hasMessageContaining("only one");
    }
}
