package io.corvid.itests.chaos;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.itests.chaos.Anomaly.Kind;
import io.corvid.itests.chaos.View.Seen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** Finds what is wrong with the records of a history, after Jepsen's Kafka workload. */
final class RecordChecker {
    private final History history;
    private final Map<Long, Send> sends;
    private final List<Anomaly> found = new ArrayList<>();

    /** What each offset holds, by the word of all producers and readers. */
    private final Map<TopicPartition, Map<Long, Long>> log = new HashMap<>();

    private RecordChecker(History history) {
        this.history = history;
        sends = history.sends.stream().collect(toMap(send -> send.number, identity()));
    }

    static List<Anomaly> check(History history) {
        RecordChecker checker = new RecordChecker(history);
        history.sends.forEach(checker::checkAnswer);
        history.views.forEach(checker::checkView);
        history.views.stream().filter(view -> view.source == View.Source.FINAL).forEach(checker::checkAgainstFinal);
        return checker.found;
    }

    private void checkAnswer(Send send) {
        // The answer to a retry that the broker knows for a repeat may have no offset.
        if (send.fate() == Send.Fate.ACKNOWLEDGED && send.offset() >= 0) {
            agree("its producer", send.partition, new Seen(send.offset(), send.number));
        }
        if (send.fate() == Send.Fate.REFUSED && send.kind == Send.Kind.HONEST) {
            report(Kind.WRONGLY_REFUSED, "%s", send);
        }
    }

    private void checkView(View view) {
        Set<Long> numbers = new HashSet<>();
        view.records().forEach((partition, records) -> {
            Seen before = new Seen(-1, -1);
            long latestHonest = -1;
            for (Seen seen : records) {
                agree(view.name, partition, seen);
                Send send = sends.get(seen.number());
                if (seen.offset() <= before.offset()) {
                    report(Kind.REORDERED, "%s saw %s after %s in %s", view.name, seen, before, partition);
                } else if (!numbers.add(seen.number())) {
                    report(Kind.DUPLICATED, "%s saw %s again at offset %d", view.name, send, seen.offset());
                } else if (isWelcome(view, partition, seen, send)) {
                    if (send.number < latestHonest) {
                        report(Kind.REORDERED, "%s saw %s after record %d", view.name, send, latestHonest);
                    }
                    latestHonest = Math.max(latestHonest, send.number);
                }
                before = seen;
            }
        });
        if (view.source != View.Source.LIVE) {
            history.sends.stream()
                    .filter(send -> isPromised(send) && !numbers.contains(send.number))
                    .forEach(send -> report(Kind.LOST, "%s lacks %s", view.name, send));
        }
    }

    /** Reports a record that should not be there. */
    private boolean isWelcome(View view, TopicPartition partition, Seen seen, Send send) {
        Kind kind;
        if (send == null || !send.partition.equals(partition)) {
            kind = Kind.UNEXPECTED;
        } else if (send.kind != Send.Kind.HONEST) {
            kind = send.kind == Send.Kind.FORBIDDEN ? Kind.FORBIDDEN_STORED : Kind.INVALID_STORED;
        } else if (send.fate() == Send.Fate.REFUSED) {
            kind = Kind.UNEXPECTED;
        } else if (view.source != View.Source.DISK && endOf(send) == Transaction.End.ABORTED) {
            kind = Kind.ABORTED_READ;
        } else {
            return true;
        }
        report(kind, "%s saw %s in %s: %s", view.name, seen, partition, send);
        return false;
    }

    private static boolean isPromised(Send send) {
        return send.transaction == null
                ? send.fate() == Send.Fate.ACKNOWLEDGED && send.kind == Send.Kind.HONEST
                : endOf(send) == Transaction.End.COMMITTED;
    }

    private static Transaction.End endOf(Send send) {
        return send.transaction == null ? null : send.transaction.end();
    }

    private void agree(String witness, TopicPartition partition, Seen seen) {
        long held = log.computeIfAbsent(partition, unused -> new HashMap<>())
                .merge(seen.offset(), seen.number(), (first, later) -> first);
        if (held != seen.number()) {
            report(Kind.INCONSISTENT, "%s has %s in %s, and another has record %d", witness, seen, partition, held);
        }
    }

    private void checkAgainstFinal(View last) {
        Set<Long> visible = last.numbers();
        history.sends.stream()
                .filter(send -> endOf(send) == Transaction.End.UNKNOWN)
                .collect(groupingBy(send -> send.transaction, mapping(send -> visible.contains(send.number), toSet())))
                .forEach((transaction, visibilities) -> {
                    if (visibilities.size() > 1) {
                        report(Kind.TORN_TRANSACTION, "%s", transaction);
                    }
                });
        history.views.stream()
                .filter(view -> view.source == View.Source.LIVE)
                .forEach(live -> compare(live, last, visible));
    }

    /** A live reader must have seen a beginning of the final read, and nothing else. */
    private void compare(View live, View last, Set<Long> visible) {
        Set<Long> seenLive = live.numbers();
        seenLive.stream()
                .filter(number -> !visible.contains(number))
                .forEach(number -> report(Kind.LOST, "%s saw %s, which is gone", live.name, sends.get(number)));
        live.records().forEach((partition, records) -> {
            long reached = records.get(records.size() - 1).offset();
            last.records().getOrDefault(partition, List.of()).stream()
                    .filter(seen -> seen.offset() < reached && !seenLive.contains(seen.number()))
                    .forEach(seen -> report(Kind.SKIPPED, "%s passed over %s in %s", live.name, seen, partition));
        });
    }

    private void report(Kind kind, String format, Object... values) {
        found.add(new Anomaly(kind, format.formatted(values)));
    }
}
