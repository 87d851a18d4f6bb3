package io.corvid.mirror.guard;

import static java.util.Objects.requireNonNull;

import io.corvid.credentials.guards.Guards;
import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.guard.PolicyStep.Noted;
import io.corvid.mirror.position.Trail;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.guard.ClusterGuards;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Carries out each topic's {@link PolicyStep}. */
record PolicySync(Route route, Internals internals) {
    /** The end of a line that another round may soon take away. */
    static final String WAITING = "waits until the records from before it are mirrored.";

    /** Returns what differs afterwards. */
    List<String> run(Round round, Guards source, Guards target, boolean schemasCross) throws IOException {
        Map<String, String> onSource = source.recordPolicies();
        Map<String, String> onTarget = target.recordPolicies();
        List<String> differences = new ArrayList<>();
        for (String topic : round.survey().topics().keySet()) {
            String name = route.settings().targetTopic(topic);
            String wanted = onSource.get(topic);
            Optional<String> obstacle =
                    Optional.ofNullable(wanted).flatMap(policies -> obstacle(policies, target, schemasCross));
            if (obstacle.isPresent() && !requireNonNull(wanted).equals(onTarget.get(name))) {
                differences.add("Record policy " + wanted + " is not on " + name + ": " + obstacle.get() + ".");
                wanted = null;
            }
            boolean settled = round.failedOver()
                    && round.entries()
                            .get(PolicyStep.SHELF, topic)
                            .filter(Noted::set)
                            .isPresent();
            if (!settled) {
                step(topic, wanted, onTarget.get(name), round.entries()).ifPresent(differences::add);
            }
        }
        return differences;
    }

    /** Producers, the mirror among them, would wait for a policy that is missing. */
    private Optional<String> obstacle(String policies, Guards target, boolean schemasCross) {
        return ClusterGuards.namesIn(policies)
                .flatMap(policy -> !target.hasRecordPolicy(policy)
                        ? Stream.of(route.target().alias() + " lacks the feature or the plugin that brings " + policy)
                        : Stream.of("the schemas do not cross")
                                .filter(why -> !schemasCross && policy.matches("schema|schema-id")))
                .findFirst();
    }

    private Optional<String> step(String topic, @Nullable String wanted, @Nullable String present, Entries entries)
            throws IOException {
        String name = route.settings().targetTopic(topic);
        Noted noted = entries.get(PolicyStep.SHELF, topic).orElse(null);
        PolicyStep step = PolicyStep.of(wanted, present, noted);
        if (present != null && (step == PolicyStep.WITHDRAW || step == PolicyStep.BEGIN_WAITING)) {
            internals.assign(name, null);
        }
        return switch (step) {
            case NOTHING -> Optional.empty();
            case CONFIRM -> {
                confirm(topic, requireNonNull(noted));
                yield Optional.empty();
            }
            case LEAVE_OWN -> {
                route.journal().write(new Changes(entries).remove(PolicyStep.SHELF, topic));
                yield Optional.of("Record policy of " + name + " is " + present + ", set on "
                        + route.target().alias() + ", and " + route.source().alias() + " has "
                        + (wanted == null ? "none" : wanted) + ".");
            }
            case WITHDRAW -> {
                route.journal().write(new Changes(entries).remove(PolicyStep.SHELF, topic));
                yield Optional.empty();
            }
            case BEGIN_WAITING -> setOnceCopied(topic, note(topic, requireNonNull(wanted)), entries);
            case WAIT -> setOnceCopied(topic, requireNonNull(noted), entries);
        };
    }

    /** The ends are asked for now, since the survey is older than the policy may be. */
    private Noted note(String topic, String policies) throws IOException {
        Topics source = new Topics(route.source());
        Map<String, TopicDescription> described = source.describe(List.of(topic));
        Map<TopicPartition, Range> ranges = source.rangesOf(described.values());
        if (described.isEmpty()
                || ranges.size()
                        < requireNonNull(described.get(topic)).partitions().size()) {
            throw new IOException(route.source().alias() + " does not serve all of " + topic);
        }
        List<Long> ends = IntStream.range(0, ranges.size())
                .mapToObj(number -> requireNonNull(ranges.get(new TopicPartition(topic, number))))
                .map(range -> range.start() == range.end() ? 0 : range.end())
                .toList();
        Noted noted = new Noted(policies, ends, false);
        route.journal().write(Changes.unconditional().put(PolicyStep.SHELF, topic, noted));
        return noted;
    }

    private Optional<String> setOnceCopied(String topic, Noted noted, Entries entries) throws IOException {
        boolean copied = IntStream.range(0, noted.ends().size())
                .allMatch(number -> noted.ends().get(number)
                        <= entries.get(Shelves.TRAIL, new TopicPartition(topic, number).toString())
                                .map(Trail::copiedTo)
                                .orElse(0L));
        if (copied) {
            set(topic, noted);
        }
        return Optional.of("Record policy " + noted.policies() + " of "
                        + route.settings().targetTopic(topic) + " " + WAITING)
                .filter(line -> !copied);
    }

    private void set(String topic, Noted noted) throws IOException {
        internals.assign(route.settings().targetTopic(topic), noted.policies());
        confirm(topic, noted);
    }

    private void confirm(String topic, Noted noted) throws IOException {
        Noted done = new Noted(noted.policies(), noted.ends(), true);
        route.journal().write(Changes.unconditional().put(PolicyStep.SHELF, topic, done));
    }

    /** Needs no source. Returns what it has set, or would. */
    List<String> setWaiting(Entries entries, boolean dryRun) throws IOException {
        List<String> done = new ArrayList<>();
        for (Map.Entry<String, Noted> each : entries.all(PolicyStep.SHELF).entrySet()) {
            if (!each.getValue().set()) {
                if (!dryRun) {
                    set(each.getKey(), each.getValue());
                }
                done.add("Record policy " + each.getValue().policies() + " on "
                        + route.settings().targetTopic(each.getKey()));
            }
        }
        return done;
    }
}
