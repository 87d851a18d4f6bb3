package io.corvid.itests;

import static io.corvid.itests.support.MirrorFlow.texts;
import static io.corvid.itests.support.Sites.MIRROR;
import static io.corvid.itests.support.Sites.awaitValues;
import static io.corvid.itests.support.User.ALICE;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.MirrorFile;
import io.corvid.itests.support.MirrorFlow;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Payloads;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.User;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A planned switch between two clusters on mutual TLS, and the way back, with the mirror on a node of its own. */
@Tag("slow")
class MirrorSwitchIT {
    private static final String ORDERS = "orders";

    @AutoClose
    private final Node east = site();

    @AutoClose
    private final Node west = site();

    private final Registry eastRegistry = Registry.on(east);
    private final Registry westRegistry = Registry.on(west);
    private final MirrorFile file =
            new MirrorFile().cluster("east", MIRROR.at(east)).cluster("west", MIRROR.at(west));

    @AutoClose
    private final Node mirror = file.alone();

    private final MirrorFlow there = new MirrorFlow(mirror, "east", "west");
    private final MirrorFlow back = new MirrorFlow(mirror, "west", "east");
    private final Group inEast = new Group(east.clients(), "billing");
    private final Group inWest = new Group(west.clients(), "billing");

    private static Node site() {
        return User.guardedNode("broker,acl,registry").set("super.users", "User:ANONYMOUS;" + MIRROR.principal());
    }

    private static List<String> range(int from, int to) {
        return IntStream.range(from, to).mapToObj(Integer::toString).toList();
    }

    @BeforeEach
    void start() {
        east.launch();
        west.start();
        east.awaitReady().clients().create(ORDERS);
        east.clients().send(ORDERS, range(0, 100));
        inEast.commit(ORDERS, 60);
    }

    @Test
    void withBothClustersActiveAGroupMovesThereAndBackAndReadsEachRecordOnce() {
        file.flow("east", "west").flow("west", "east").write();
        west.clients().create(ORDERS);
        mirror.start();
        refusesWhileTheGroupStillReads();

        east.clients().send(ORDERS, range(100, 5000));
        assertThat(there.failover().at("/missing/records").asLong()).isZero();
        west.clients().send(ORDERS, range(5000, 5050));
        assertThat(inWest.readOn("east." + ORDERS, ORDERS)).containsExactlyInAnyOrderElementsOf(range(60, 5050));

        west.clients().send(ORDERS, range(5050, 5070));
        east.clients().send(ORDERS, range(5070, 5080));
        back.failover();
        assertThat(inEast.readOn(ORDERS, "west." + ORDERS)).containsExactlyInAnyOrderElementsOf(range(5050, 5080));
        Set<String> topics = east.clients().admin(admin -> admin.listTopics().names());
        assertThat(topics).doesNotContain("west.east." + ORDERS);
        mirror.cli("mirror", "failover").assertFailedWith("Choose one with --from and --to");
    }

    @Test
    void aPromotedStandbyKeepsItsRecordsAndGuardsWhateverTheSourceDoesUntilItIsDemoted() {
        AclBinding writing = ALICE.may(WRITE, ORDERS);
        east.clients().grant(writing);
        inEast.commit(ORDERS, 100);
        file.keepingNames().flow("east", "west").write();
        mirror.start();
        there.failover();
        ALICE.at(west).send(ORDERS, List.of("the standby's own"));

        east.clients().send(ORDERS, List.of("late"));
        east.clients()
                .admin(admin -> admin.deleteAcls(List.of(writing.toFilter())).all());
        there.awaitDifference("ACL that stays since the failover: ALLOW User:CN=alice WRITE");
        there.failover();
        assertThat(inWest.readOn(ORDERS)).containsExactly("the standby's own", "late");
        assertThat(ALICE.write(west, ORDERS)).isEqualTo(Errors.NONE);
        assertThat(there.run("status").out()).contains("It failed over at", "corvid mirror demote");

        there.run("demote").assertSucceeded();
        Poll.eventually().until(() -> ALICE.write(west, ORDERS) == Errors.TOPIC_AUTHORIZATION_FAILED);
        assertThat(there.run("status").out()).doesNotContain("It failed over at");
    }

    private void refusesWhileTheGroupStillReads() {
        there.awaitCaughtUp();
        try (Consumer<String, String> member = inEast.member()) {
            member.subscribe(List.of(ORDERS));
            Poll.eventually().until(() -> !member.poll(Duration.ofMillis(100)).isEmpty());

            there.run("failover").assertFailedWith("still have members on east: billing", "Nothing was changed");
        }
        assertThat(inWest.offsets()).isEmpty();
    }

    @Test
    void topicsThatKeepTheirNamesTakeWritersOnlyAfterTheSwitchAndComeBackWithNothingTwice() {
        file.keepingNames().flow("east", "west").write();
        east.clients().grant(ALICE.may(WRITE, ORDERS));
        int id = eastRegistry.register(ORDERS + "-value", Payloads.AVRO);
        mirror.start();
        awaitValues(west, ORDERS, range(0, 100));
        assertThat(ALICE.write(west, ORDERS)).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);

        JsonNode report = there.failover();
        assertThat(texts(report.get("inForce"))).containsExactly("ACL: ALLOW User:CN=alice WRITE on topic orders");
        assertThat(westRegistry.register(ORDERS + "-value", Payloads.AVRO)).isEqualTo(id);
        ALICE.at(west).send(ORDERS, range(100, 150));
        assertThat(inWest.readOn(ORDERS)).isEqualTo(range(60, 150));
        ALICE.at(west).send(ORDERS, range(150, 170));

        file.set("east->west.enabled", false).flow("west", "east").write();
        mirror.cli("bundle", "restart", "mirror").assertSucceeded();
        back.failover();

        assertThat(east.clients().values(ORDERS)).isEqualTo(range(0, 170));
        assertThat(inEast.readOn(ORDERS)).isEqualTo(range(150, 170));

        file.set("west->east.enabled", false).flow("east", "west").write();
        mirror.cli("bundle", "restart", "mirror").assertSucceeded();
        ALICE.at(east).send(ORDERS, range(170, 180));
        awaitValues(west, ORDERS, range(0, 180));
        Poll.eventually().until(() -> there.status().toString().contains("ACL that a failover will grant"));
        assertThat(ALICE.write(west, ORDERS)).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
    }
}
