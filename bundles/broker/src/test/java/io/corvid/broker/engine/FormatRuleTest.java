package io.corvid.broker.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.node.Node.FirstStart;
import io.corvid.broker.engine.FormatRule.Voters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatRuleTest {
    private static FormatRule node(String traits) {
        return new FormatRule(
                traits.contains("broker"),
                traits.contains("controller"),
                traits.contains("static"),
                traits.contains("alone"),
                traits.contains("loopback"));
    }

    private static ClusterIdentity told(FirstStart flag, String given) {
        return new ClusterIdentity(
                flag, given.contains("id") ? "cluster" : "", given.contains("voters") ? "1@a:1:x" : "");
    }

    @ParameterizedTest
    @CsvSource({
        "broker controller alone loopback, UNSTATED, '', THIS_NODE",
        "broker controller alone loopback static, UNSTATED, '', NONE",
        "broker controller alone, BOOTSTRAP, '', THIS_NODE",
        "broker, UNSTATED, id, NONE",
        "controller, BOOTSTRAP, id voters, INITIAL_CONTROLLERS",
        "controller, JOIN, id voters, NONE",
        "controller static, BOOTSTRAP, id, NONE"
    })
    void formats(String traits, FirstStart flag, String given, Voters voters) throws StartRefused {
        assertThat(node(traits).decide(told(flag, given), false)).isEqualTo(voters);
    }

    @ParameterizedTest
    @CsvSource({
        "broker controller alone, UNSTATED, id, --bootstrap",
        "controller alone loopback, UNSTATED, id, --bootstrap",
        "broker controller alone loopback, UNSTATED, id voters, --bootstrap",
        "broker, UNSTATED, '', corvid.cluster.id",
        "controller, JOIN, '', corvid.cluster.id",
        "controller, BOOTSTRAP, id, corvid cluster init",
        "controller static, BOOTSTRAP, '', corvid cluster init",
        "controller static, BOOTSTRAP, id voters, Remove one"
    })
    void refuses(String traits, FirstStart flag, String given, String remedy) {
        assertThatThrownBy(() -> node(traits).decide(told(flag, given), false)).hasMessageContaining(remedy);
    }

    @Test
    void anEmptyDirectoryBesideFormattedOnesMayBeAnUnmountedDisk() throws StartRefused {
        assertThatThrownBy(() -> node("broker").decide(told(FirstStart.UNSTATED, "id"), true))
                .hasMessageContaining("disk may be missing");
        assertThat(node("broker").decide(told(FirstStart.JOIN, ""), true)).isEqualTo(Voters.NONE);
    }
}
