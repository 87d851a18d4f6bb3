package io.corvid.itests.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Short runs of {@code itests/chaos}. They judge the history, and no time. */
class ChaosIT {
    private static String run(Object... options) {
        return Program.start(Map.of(), Project.ROOT.resolve("itests/chaos"), "--built", "--seed", 1, List.of(options))
                .finish(Duration.ofMinutes(30))
                .assertSucceeded()
                .out();
    }

    @Test
    void aNodeIsCutOffAndTheCollectorIsDownWhileTheOthersSwapAPlugin() {
        assertThat(run("--faults", "combined")).contains("Faults survived, with no anomaly: 1");
    }

    @Test
    @Tag("slow")
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void everyKindOnce() {
        assertThat(run()).contains("Faults survived, with no anomaly: " + Fault.Kind.values().length);
    }

    @Test
    @Tag("slow")
    void stockKafkaRunsInTheSameHarness() {
        assertThat(run("--stock", "--faults", "damaged-segment")).contains("Faults survived, with no anomaly: 1");
    }

    @Test
    @Tag("slow")
    void realDamageOfEachKindIsCaught() {
        assertThat(run("--plant")).contains("Everything planted was caught");
    }
}
