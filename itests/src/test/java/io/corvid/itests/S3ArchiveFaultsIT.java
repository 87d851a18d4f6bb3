package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.ArchiveReader;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Cluster;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Raw;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.S3Proxy;
import io.corvid.itests.support.S3Proxy.Fault;
import io.corvid.itests.support.S3Proxy.Request;
import io.corvid.itests.support.SteadyLoad;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The node is killed, or the bucket fails, at each step of an archive and of a restore. */
@Tag("slow")
class S3ArchiveFaultsIT {
    private static final Predicate<Request> STORES_RECORDS =
            request -> request.method().equals("PUT") && request.target().contains(".records");
    private static final Predicate<Request> STORES_SURVEY =
            request -> request.method().equals("PUT") && request.target().contains("/survey");
    private static final Predicate<Request> READS_RECORDS =
            request -> request.method().equals("GET") && request.target().contains(".records");

    private final S3 s3 = new S3();
    private final S3Proxy proxy = s3.proxy();
    private final Node node = configured(new Node());
    private final ArchiveReader bucket = new ArchiveReader(s3, "a");

    private Node configured(Node plain) {
        return s3.configure(plain).set("corvid.features", "broker,s3-archive");
    }

    @AfterEach
    void stop() {
        node.close();
        s3.close();
    }

    private static Program command(Node on, String... words) {
        return Program.start(Map.of(), Archive.shared().corvid(), "archive", List.of(words), "--data", on.data());
    }

    /** Has every such request meet the fault, and kills the node once one has. */
    private void killAt(Fault fault, Predicate<Request> step, Runnable cause) {
        int before = proxy.injected();
        proxy.inject(fault, Integer.MAX_VALUE, step);
        cause.run();
        Poll.eventually().until(() -> proxy.injected() > before);
        node.close();
        proxy.heal();
        node.start();
    }

    @Test
    void aCrashAfterAnUploadAndAnotherInTheRestoreLeaveEachRecordOnce() {
        Clients clients = node.start().clients();
        String topic = clients.topic(2, 1, Map.of());
        Raw.fill(clients, topic, 2, 30_000, 1000);
        killAt(
                Fault.LOSE_ANSWER,
                STORES_RECORDS,
                () -> command(node, "create", "a", "--topics", topic).finish());
        node.cli("archive", "create", "a", "--topics", topic, "--wait").assertSucceeded();

        String last = bucket.objects(topic).get(bucket.objects(topic).size() - 1);
        proxy.inject(
                Fault.HANG,
                Integer.MAX_VALUE,
                request -> request.target().endsWith(last.substring(last.indexOf("/1/"))));
        Program waiting = command(node, "restore", "a", "--prefix", "r.", "--wait");
        Poll.eventually().ignoreExceptions().until(() -> clients.offsets("r." + topic, 2) > 0);
        node.close();
        waiting.finish().assertFailedWith("The node ended");
        proxy.heal();
        node.start().cli("archive", "restore", "a", "--prefix", "r.", "--wait").assertSucceeded();

        assertThat(Raw.all(clients, "r." + topic)).hasSize(30_000).isEqualTo(Raw.all(clients, topic));
    }

    @Test
    void aWrongKeyIsNamedAtTheStartAndKeysThatOnlyReadAreEnoughToRestore() {
        Clients clients = node.start().clients();
        String topic = clients.topic();
        clients.send(topic, List.of("kept"));
        node.cli("archive", "create", "a", "--topics", topic, "--wait").assertSucceeded();
        node.cli("archive", "stop", "a").assertSucceeded();

        node.stop().set("corvid.s3.secret.key", "guessed").launch();
        Poll.eventually()
                .untilAsserted(() -> assertThat(node.process().output()).contains("Check corvid.s3.secret.key"));

        node.close();
        s3.readOnlySettings().forEach(node::set);
        node.start().awaitStatus("It can restore, but not archive", "denies s3:PutObject");
        node.cli("archive", "create", "b", "--topics", topic).assertFailedWith("denies s3:PutObject");
        node.cli("archive", "restore", "a", "--prefix", "r.", "--wait").assertSucceeded();
        assertThat(clients.values("r." + topic)).containsExactly("kept");
    }

    @Test
    void killsAtEachStepOfTheArchiveAndAnywhereInTheRestoreLoseAndRepeatNothing() {
        Clients clients = node.start().clients();
        String topic = clients.topic(3, 1, Map.of("retention.ms", "987654321"));
        node.cli("archive", "create", "a", "--topics", topic, "--flush-interval", 1)
                .assertSucceeded();
        Runnable writing = () -> Raw.fill(clients, topic, 3, 40_000, 1000);
        killAt(Fault.HANG, STORES_RECORDS, writing);
        killAt(Fault.LOSE_ANSWER, STORES_RECORDS, writing);
        killAt(Fault.LOSE_ANSWER, STORES_SURVEY, writing);
        new Group(clients, "g").commit(topic, 20_000);
        node.cli("archive", "create", "a", "--topics", topic, "--wait").assertSucceeded();
        node.cli("archive", "verify", "a").assertSucceeded();
        node.cli("archive", "stop", "a").assertSucceeded();

        String copy = "r." + topic;
        node.cli("archive", "restore", "a", "--prefix", "r.").assertSucceeded();
        for (long reached : new long[] {0, 1, 40_000, 120_000}) {
            Poll.eventually().ignoreExceptions().until(() -> clients.offsets(copy, 3) >= reached);
            node.close();
            node.start();
        }
        node.cli("archive", "restore", "a", "--prefix", "r.", "--wait").assertSucceeded();

        assertThat(Raw.all(clients, copy)).hasSize(120_000).isEqualTo(Raw.all(clients, topic));
        assertThat(new Group(clients, "g")
                        .offsets()
                        .get(new TopicPartition(copy, 0))
                        .offset())
                .isEqualTo(20_000);
        assertThat(clients.setting(copy, "retention.ms")).isEqualTo("987654321");
    }

    @Test
    void aBucketThatFailsInEveryWayAndASwapOfTheBundleOnlyDelay() {
        Clients clients = node.set("corvid.s3.timeout.ms", 2000).start().clients();
        String topic = clients.topic(2, 1, Map.of());
        node.cli("archive", "create", "a", "--topics", topic, "--flush-interval", 1)
                .assertSucceeded();
        SteadyLoad load = new SteadyLoad(clients, topic);
        for (Fault fault : List.of(Fault.ERROR, Fault.HANG, Fault.LOSE_ANSWER)) {
            int before = proxy.injected();
            proxy.inject(fault, 5, STORES_RECORDS.or(STORES_SURVEY));
            Poll.eventually().until(() -> proxy.injected() == before + 5);
        }
        node.cli("bundle", "install", Archive.shared().bundle("s3-archive")).assertSucceeded();
        proxy.setDown(true);
        node.awaitStatus("degraded", "does not answer");
        load.awaitProgress();
        proxy.setDown(false);
        load.assertNothingLostOrRepeated();
        Poll.eventually()
                .until(() -> node.cli("archive", "create", "a", "--topics", topic, "--wait")
                                .status()
                        == 0);

        int before = proxy.injected();
        Stream.of(Fault.ERROR, Fault.CUT_BODY, Fault.HANG).forEach(fault -> proxy.inject(fault, 20, READS_RECORDS));
        node.cli("archive", "restore", "a", "--prefix", "r.", "--wait").assertSucceeded();

        assertThat(proxy.injected() - before).isEqualTo(60);
        assertThat(Raw.all(clients, "r." + topic)).isEqualTo(Raw.all(clients, topic));
    }

    @Test
    void otherNodesTakeOverTheArchiveAndTheRestoreOfOneThatIsKilled() {
        try (Cluster cluster = new Cluster(Network.NETTY)) {
            cluster.nodes()
                    .forEach(each -> configured(each)
                            .set("group.consumer.session.timeout.ms", 6000)
                            .set("group.consumer.min.session.timeout.ms", 6000)
                            .set("group.consumer.heartbeat.interval.ms", 1000)
                            .set("group.consumer.min.heartbeat.interval.ms", 1000));
            Clients clients = cluster.start().clients();
            String topic = clients.topic(6, 3, Map.of());
            cluster.node(1)
                    .cli("archive", "create", "a", "--topics", topic, "--flush-interval", 1)
                    .assertSucceeded();
            Raw.fill(clients, topic, 6, 30_000, 1000);
            cluster.node(2)
                    .cli("archive", "create", "a", "--topics", topic, "--wait")
                    .assertSucceeded();

            proxy.setDelay(Duration.ofMillis(500));
            cluster.node(1).cli("archive", "restore", "a", "--prefix", "r.").assertSucceeded();
            Poll.eventually().ignoreExceptions().until(() -> clients.offsets("r." + topic, 6) > 0);
            cluster.node(1).close();
            proxy.setDelay(Duration.ZERO);
            Raw.fill(clients, topic, 6, 6000, 1000);
            cluster.node(3)
                    .cli("archive", "create", "a", "--topics", topic, "--wait")
                    .assertSucceeded();
            cluster.node(2)
                    .cli("archive", "restore", "a", "--prefix", "r.", "--wait")
                    .assertSucceeded();

            assertThat(Raw.all(clients, "r." + topic)).hasSize(36_000).isEqualTo(Raw.all(clients, topic));
            cluster.node(3).cli("archive", "verify", "a").assertSucceeded();
        }
    }
}
