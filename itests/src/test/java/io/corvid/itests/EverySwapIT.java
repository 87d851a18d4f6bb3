package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Showcase;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.TieredTopic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every bundle that can be replaced is, on a node that mirrors, archives, tiers and runs connectors meanwhile. */
@Tag("slow")
class EverySwapIT {
    private static final Set<String> FIXED = Set.of("api", "platform", "audit", "logging");

    @Test
    void aProducerLosesNothingAndEachFeatureGoesOn() {
        try (Showcase bank = new Showcase()) {
            List<String> artifacts = bank.node.cli("bundle", "list", "--json").json().findValuesAsText("name").stream()
                    .filter(name -> name.startsWith("io.corvid."))
                    .map(name -> name.substring("io.corvid.".length()).replace('.', '-'))
                    .filter(artifact -> !FIXED.contains(artifact))
                    .toList();
            assertThat(artifacts).contains("broker", "connect", "mirror", "s3-archive", "s3-tiered");
            bank.source.clients().create("copied");
            SteadyLoad direct =
                    new SteadyLoad(bank.clients, bank.clients.create("payments.load"), Duration.ofMillis(5));
            SteadyLoad mirrored = new SteadyLoad(bank.source.clients(), "copied", Duration.ofMillis(5));

            for (String artifact : artifacts) {
                Path rebuilt = TestJars.edited(
                        Archive.shared().bundle(artifact), Map.of("Bundle-Version", Project.VERSION + ".rebuilt"));
                bank.node.cli("bundle", "install", rebuilt).assertSucceeded();
                direct.awaitProgress();
            }

            direct.assertNothingLostOrRepeated();
            Set<String> copied = mirrored.stop();
            Poll.eventually().until(() -> new HashSet<>(bank.clients.values("frankfurt.copied")).equals(copied));
            Poll.eventually().untilAsserted(() -> bank.node.cli("status").assertSucceeded());
            new TieredTopic(bank.clients, bank.s3).send(2).moveToS3().assertWhole();
            bank.node.cli("archive", "verify", "payments").assertSucceeded();
        }
    }
}
