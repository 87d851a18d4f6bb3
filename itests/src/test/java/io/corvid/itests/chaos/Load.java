package io.corvid.itests.chaos;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Payloads;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.User;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** All the clients that work while the faults happen, and the last look at the cluster afterwards. */
final class Load {
    private static final List<TopicPartition> NUMBERED = Testbed.partitions(Testbed.PLAIN);

    private final Testbed testbed;
    private final History history;
    private final Crew crew = new Crew();
    private final Administrator administrator;
    private final List<Registrar> registrars;

    /** Starts them. */
    Load(Testbed testbed, History history, Random dice) {
        this.testbed = testbed;
        this.history = history;
        administrator = new Administrator(testbed.admin, history, new Random(dice.nextLong()));
        registrars = testbed.corvids().stream()
                .map(host -> new Registrar(host.registry, history))
                .toList();

        crew.add(Duration.ofMillis(100), honestWriter().steadily(NUMBERED));
        crew.add(Duration.ofMillis(200), new Transactor(testbed, history, new Random(dice.nextLong())));
        intrude(User.EVE, Send.Kind.FORBIDDEN, Payloads.VALID, NUMBERED);
        intrude(User.EVE, Send.Kind.FORBIDDEN, Payloads.VALID, Testbed.partitions(Testbed.FENCED));
        if (!testbed.corvids().isEmpty()) {
            intrude(User.ALICE, Send.Kind.INVALID, Payloads.CUT_SHORT, NUMBERED);
        }
        for (String name : List.of("reader A", "reader B")) {
            crew.add(
                    Duration.ofMillis(200),
                    new Reader(Reader.ofCommitted(testbed), history.view(name, View.Source.LIVE)));
        }
        crew.add(Duration.ofMillis(500), administrator);
        registrars.forEach(registrar -> crew.add(Duration.ofSeconds(2), registrar));
    }

    Writer honestWriter() {
        return new Writer(testbed.as(User.ALICE), history, Send.Kind.HONEST, testbed.framed(Payloads.VALID));
    }

    /** With idempotence, a producer would give up after its first denial. */
    private void intrude(User user, Send.Kind kind, byte[] payload, List<TopicPartition> partitions) {
        Clients clients = testbed.as(user).with("enable.idempotence", false);
        crew.add(
                Duration.ofMillis(100),
                new Writer(clients, history, kind, testbed.framed(payload)).steadily(partitions));
    }

    /** Whether every partition has acknowledged a numbered record that was sent after that time. */
    boolean isServedSince(long time) {
        crew.assertWorking();
        return NUMBERED.stream().allMatch(partition -> history.latestAcknowledged(partition) > time);
    }

    void awaitServed() {
        long now = history.now();
        Poll.eventually().until(() -> isServedSince(now));
    }

    /** Ends the load, and completes the history with what the cluster holds. */
    void finish() {
        crew.stop();
        testbed.awaitWhole();
        try (Reader last = new Reader(Reader.ofCommitted(testbed), history.view("the final read", View.Source.FINAL))) {
            last.drain(testbed.admin);
        }
        testbed.hosts.forEach(host -> Reader.readFiles(host.disk, history.view(host + "'s disk", View.Source.DISK)));
        // A broker may answer from metadata that lacks the last change, but not from before one that it shows.
        String fence = testbed.as(Testbed.OPERATOR).topic(1, 3, Map.of());
        Poll.eventually().until(() -> testbed.hosts.stream().allMatch(host -> host.seesInSync(List.of(fence))));
        administrator.survey();
        registrars.forEach(Registrar::survey);
        testbed.corvids().forEach(this::awaitAudit);
        testbed.collector.events("*").stream()
                .filter(event -> Set.of("success", "unknown")
                        .contains(event.at("/data/outcome").asText()))
                .collect(toMap(event -> event.get("id"), identity(), (first, repeat) -> first))
                .values()
                .forEach(event -> history.audited.add(new Change(
                        event.get("type").asText(), event.path("subject").asText())));
    }

    /** Events arrive in order, so the collector has all that came before the last change in the journal. */
    private void awaitAudit(CorvidHost host) {
        String mark = "corvid.plugin.mark" + host.id + ".value";
        host.node.cli("config", "set", mark + "=end").assertSucceeded();
        Poll.eventually()
                .pollInterval(Duration.ofMillis(500))
                .until(() -> testbed.collector.events("config.alter").stream()
                        .anyMatch(event -> event.at("/data/changes").has(mark)));
        Result verified = host.node.cli("audit", "verify");
        if (verified.status() != 0) {
            history.anomalies.add(new Anomaly(Anomaly.Kind.BROKEN_JOURNAL, host + ": " + verified));
        }
    }
}
