package io.corvid.itests;

import static io.corvid.itests.support.MirrorFlow.rowsOf;
import static io.corvid.itests.support.User.ALICE;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Sites;
import io.corvid.itests.support.SteadyLoad;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The source of two clusters on mutual TLS is killed under load. */
class MirrorFailoverIT {
    private static final String BILLING = "billing";

    @AutoClose
    private final Sites sites = new Sites();

    @Test
    void theGroupGoesOnWithNoMirroredRecordSkipped() {
        sites.start();
        Clients primary = sites.primary.clients();
        String topic = primary.topic(3, 1, Map.of());
        String mirror = "primary." + topic;
        primary.grant(ALICE.may(READ, topic), ALICE.may(READ, GROUP, BILLING));
        SteadyLoad load = new SteadyLoad(
                primary.with("request.timeout.ms", 5000)
                        .with("delivery.timeout.ms", 6000)
                        .with("max.block.ms", 6000),
                topic);
        Group before = new Group(ALICE.at(sites.primary), BILLING);
        Group after = new Group(ALICE.at(sites.standby), BILLING);

        load.awaitProgress();
        List<String> read = new ArrayList<>(before.readOn(topic));
        sites.flow.await(status -> assertThat(rowsOf(status, BILLING))
                .hasSize(3)
                .allMatch(row -> row.get("targetOffset").asLong() > 0));
        Poll.eventually().ignoreExceptions().until(() -> after.offsets().isEmpty());
        load.awaitProgress();
        sites.primary.close();

        JsonNode rehearsal = sites.flow.failover("--dry-run");
        assertThat(rehearsal.at("/missing/silence").asText()).contains("primary does not answer");
        assertThat(after.offsets()).isEmpty();

        JsonNode move = rowsOf(sites.flow.failover(), BILLING).get(0);
        assertThat(move).isEqualTo(rowsOf(rehearsal, BILLING).get(0));
        List<String> readOn = after.readOn(mirror);
        Set<String> twice = new HashSet<>(readOn);
        twice.retainAll(new HashSet<>(read));
        assertThat((long) twice.size()).isLessThanOrEqualTo(move.get("again").asLong());
        assertThat(twice).hasSizeLessThan(read.size());
        read.addAll(readOn);
        Set<String> skipped = new HashSet<>(sites.standby.clients().values(mirror));
        assertThat(skipped).isNotEmpty();
        skipped.removeAll(new HashSet<>(read));
        assertThat(skipped).isEmpty();

        assertThat(sites.flow.run("failover").assertSucceeded().out())
                .containsPattern(BILLING + " +kept +0")
                .contains("cannot be known from here");
        assertThat(after.readOn(mirror)).isEmpty();
        assertThat(sites.standby.http("/health/ready").statusCode()).isEqualTo(200);
        sites.standby.awaitEvent("mirror.failover", "primary->standby", "success");
        assertThat(String.join("", sites.standby.clients().values("mm2-configs.primary.internal")))
                .contains("ssl.keystore.password")
                .doesNotContain(Certificates.PASSWORD);
        load.stop();
    }
}
