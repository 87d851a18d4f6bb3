package io.corvid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class PolicyCommandTest {
    private static List<String> options(String... flags) {
        return CommandLine.populateCommand(new PolicyCommand.Options(), flags).words();
    }

    @Test
    void flagsBecomeOptions() {
        assertThat(options()).isEmpty();
        assertThat(options("--keys", "--strategy", " Topic-Record", "--option", "a=1", "--option", "b=x=y"))
                .containsExactly("a=1", "b=x=y", "keys=true", "strategy=topic-record");
    }

    @Test
    void aStrategyForKeysHasKeysChecked() {
        assertThat(options("--key-strategy", "record")).containsExactly("keys=true", "key-strategy=record");
    }

    @Test
    void noWrongStrategyGetsThrough() {
        assertThatThrownBy(() -> options("--strategy", "subject")).hasMessageContaining("topic, record, topic-record");
        assertThatThrownBy(() -> options("--key-strategy", "")).hasMessageContaining("no strategy");
        assertThatThrownBy(() -> options("--option", "strategy=subject")).hasMessageContaining("as --strategy");
    }
}
