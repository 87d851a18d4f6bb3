package io.corvid.itests.bench;

import io.corvid.itests.plugins.gatekeeper.Gatekeeper;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.StrictLoad;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.User;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.protocol.Errors;
import org.openjdk.jmh.runner.RunnerException;

/** Measures what authorization and audit cost. See docs/performance.md. */
public final class AccessBench {
    /**
     * All that is called from our checks or Kafka's, and the checkpoint's own work, but not the handler that it runs.
     */
    private static final Pattern OVERSIGHT = Pattern.compile(
            "io/corvid/(authorizer|audit|platform/access|broker/engine/(access|audit))/|kafka/server/AuthHelper"
                    + "|io/corvid/broker/engine/Checkpoint[^;]*(;java/[^;]*)*$");

    private static final int SMALL_RECORDS = 300_000;
    private static final int SWAPS = 30;

    private final double scale;
    private final Report report = new Report();

    AccessBench(double scale) {
        this.scale = scale;
    }

    public static void main(String[] arguments) throws Exception {
        new AccessBench(1).run().forEach(System.out::println);
    }

    List<String> run() throws Exception {
        decisions();
        try (Node node = User.guardedNode("broker,acl,audit-log")
                .set("log.dirs", Project.scratch("kafka"))
                .untuned()
                .withEnvironment("KAFKA_OPTS", Profile.JVM_OPTIONS)
                .start()) {
            node.clients().grant(User.acl("User:*", AclPermissionType.ALLOW, AclOperation.ALL, "*"));
            share(node);
            String topic = node.clients().topic();
            pause(node, topic, "a plugin", TestJars.bundle(Gatekeeper.class, Gatekeeper.NAME, "1", Map.of()));
            pause(node, topic, "acl", Archive.shared().bundle("authorizer-acl"));
        }
        return report.lines();
    }

    private void decisions() throws RunnerException {
        Microbenchmarks found = Microbenchmarks.run(Decisions.class, scale);
        double gain = found.micros("kafka") / found.micros("corvid");
        report.add(
                gain >= 2,
                "A decision among 100,000 ACLs: %.3f µs, StandardAuthorizer %.3f µs, gain %.1f. At least 2",
                found.micros("corvid"),
                found.micros("kafka"),
                gain);
        report.add(
                found.micros("corvidAny") < 1000,
                "\"Any topic?\" there: %.3f µs, StandardAuthorizer %.0f µs. Under 1 ms",
                found.micros("corvidAny"),
                found.micros("kafkaAny"));
    }

    private void share(Node node) throws Exception {
        String topic = node.clients().topic();
        Runnable produce = () -> {
            try (Sender sender = new Sender(node.tlsClients().with(Sender.UNBATCHED), topic, Sender.SMALL)) {
                sender.send((int) (SMALL_RECORDS * scale), index -> 0);
            }
        };
        produce.run();
        Profile profile = Profile.of(node.process().pid(), produce);
        long ours = profile.samples(OVERSIGHT.asPredicate());
        long all = profile.samples(stack -> true);
        report.add(
                100.0 * ours / all < 5,
                "acl and audit under small produce requests: %.2f%% of %d samples. Under 5%%",
                100.0 * ours / all,
                all);
    }

    private void pause(Node node, String topic, String what, Path jar) {
        node.cli("bundle", "install", jar).assertSucceeded();
        List<Long> millis = new ArrayList<>();
        try (StrictLoad load = new StrictLoad().writing(User.ALICE.wireTo(node), topic, Errors.NONE)) {
            while (millis.size() < SWAPS * scale) {
                load.awaitProgress();
                load.longest();
                node.cli("bundle", "install", jar).assertSucceeded();
                load.awaitProgress();
                millis.add(load.longest().toMillis());
            }
        }
        Collections.sort(millis);
        long worst = millis.get(millis.size() - 1);
        report.add(
                worst < 200,
                "The slowest request in each of %d swaps of %s: median %d ms, worst %d ms. Under 200 ms",
                millis.size(),
                what,
                millis.get(millis.size() / 2),
                worst);
    }
}
