package io.corvid.cluster;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.cluster.Documents;
import io.corvid.api.cluster.Membership;
import io.corvid.api.node.Node;
import io.corvid.cluster.move.Automation;
import io.corvid.cluster.move.Conductor;
import io.corvid.cluster.move.Initiative;
import io.corvid.cluster.move.Jobs;
import io.corvid.cluster.state.Surveyor;
import io.corvid.credentials.node.LeaderRebalancing;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The node's part in its cluster's upkeep, for as long as its engine serves. */
@Component(service = ClusterComponent.class, configurationPid = "corvid.rebalance", immediate = true)
@Designate(ocd = ClusterComponent.Config.class)
public final class ClusterComponent {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterComponent.class);
    private static final Duration STEP = Duration.ofMillis(500);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    /** How partitions are moved. */
    @ObjectClassDefinition(name = "Rebalancing", description = "See [running a cluster](operations.md#rebalancing).")
    public @interface Config {
        @AttributeDefinition(
                description = "The most bytes a second that a rebalance copies to or from one broker, unless it has a "
                        + "`--throttle`.",
                min = "1024")
        long corvid_rebalance_throttle() default 50 << 20;

        @AttributeDefinition(
                description = "Whether new brokers are filled, and lost ones drained, unasked. Set it on every node.")
        boolean corvid_rebalance_auto() default false;

        @AttributeDefinition(
                description =
                        "How long a broker with under half the mean number of replicas must have served before it is "
                                + "filled unasked.",
                min = "0")
        long corvid_rebalance_auto_fill_seconds() default 60;

        @AttributeDefinition(
                description =
                        "How long a broker must have been down before it is drained unasked. It is filled again if it"
                                + " returns.",
                min = "1")
        long corvid_rebalance_auto_drain_seconds() default 3600;
    }

    private interface Chore {
        void step() throws IOException;
    }

    private final Surveyor surveyor;
    private final Documents documents;
    private final Jobs jobs;
    private final long throttle;
    private final List<Thread> threads = new ArrayList<>();

    @Activate
    public ClusterComponent(
            Config config,
            @Reference Node node,
            @Reference ClusterAccess access,
            @Reference Membership members,
            @Reference Documents documents,
            @Reference AuditLog audit,
            @Reference OwnMakeup makeup) {
        this.documents = documents;
        surveyor = new Surveyor(
                Cluster.ofNode(
                        access,
                        "node",
                        "docs/operations.md",
                        Map.of("request.timeout.ms", 5000, "default.api.timeout.ms", 15_000)),
                members);
        jobs = new Jobs(documents);
        throttle = config.corvid_rebalance_throttle();
        Automation automation = new Automation(
                Duration.ofSeconds(config.corvid_rebalance_auto_fill_seconds()),
                Duration.ofSeconds(config.corvid_rebalance_auto_drain_seconds()));
        Optional<Initiative> initiative = config.corvid_rebalance_auto()
                ? Optional.of(new Initiative(automation, throttle, audit))
                : Optional.empty();
        repeat("rebalancer", STEP, new Conductor(surveyor, jobs, initiative)::step);
        repeat("makeup", STEP, () -> makeup.announce(members, documents));
        if (LeaderRebalancing.isCorvids(node.kafkaSettings())) {
            repeat("leaders", LeaderRestorer.interval(node.kafkaSettings()), new LeaderRestorer(surveyor)::step);
        }
    }

    /** A chore that takes long, as in a large cluster, rests as long again. */
    private void repeat(String name, Duration interval, Chore chore) {
        Thread thread = new Thread(
                () -> {
                    try {
                        for (Duration rest = interval; ; ) {
                            Thread.sleep(rest.toMillis());
                            Instant begun = Instant.now();
                            rest = attempt(name, chore)
                                    ? interval.plus(Duration.between(begun, Instant.now()))
                                    : interval.plus(AFTER_FAILURE);
                        }
                    } catch (InterruptedException stopped) {
                        Thread.currentThread().interrupt();
                    }
                },
                "corvid-" + name);
        thread.setDaemon(true);
        thread.start();
        threads.add(thread);
    }

    private static boolean attempt(String name, Chore chore) {
        try {
            chore.step();
            return true;
        } catch (IOException e) {
            LOG.debug("The {} tries again: {}", name, e.getMessage());
        } catch (RuntimeException e) {
            LOG.warn("The {} failed, and tries again", name, e);
        }
        return false;
    }

    @Deactivate
    void stop() throws InterruptedException {
        threads.forEach(Thread::interrupt);
        for (Thread thread : threads) {
            thread.join(AFTER_FAILURE.toMillis());
        }
        surveyor.cluster().close();
    }

    Surveyor surveyor() {
        return surveyor;
    }

    Documents documents() {
        return documents;
    }

    Jobs jobs() {
        return jobs;
    }

    long throttle() {
        return throttle;
    }
}
