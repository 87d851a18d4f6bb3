package io.corvid.mirror.flow;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The connectors that have failed of late. One that fails again after each restart stays among them. Thread-safe. */
final class Failures {
    private static final Duration FIRST_REVIVAL = Duration.ofSeconds(2);
    private static final Duration BETWEEN_REVIVALS = Duration.ofSeconds(10);
    private static final Duration REMEMBERED = Duration.ofSeconds(15);

    private record Failure(String cause, long seen, long revival) {}

    private final Map<String, Failure> byConnector = new TreeMap<>();

    /** Takes the causes by connector, and returns the connectors to restart now. */
    synchronized List<String> note(Map<String, String> failed, long now) {
        byConnector.values().removeIf(failure -> now - failure.seen() > REMEMBERED.toMillis());
        List<String> due = new ArrayList<>();
        failed.forEach((connector, cause) -> {
            Failure known = byConnector.get(connector);
            long revival = known == null ? now + FIRST_REVIVAL.toMillis() : known.revival();
            if (now >= revival) {
                due.add(connector);
                revival = now + BETWEEN_REVIVALS.toMillis();
            }
            byConnector.put(connector, new Failure(cause, now, revival));
        });
        return due;
    }

    synchronized List<String> lines() {
        return byConnector.entrySet().stream()
                .map(each -> each.getKey() + " has failed, and is being restarted: "
                        + Faults.sentence(each.getValue().cause())
                        + remedy(each.getValue().cause()))
                .toList();
    }

    private static String remedy(String cause) {
        if (cause.startsWith("InvalidRecordException")) {
            return " If a record policy of the target refuses it, take that off with 'corvid policy unset'.";
        }
        return cause.contains("AuthorizationException") ? " See docs/mirror.md for the rights that it needs." : "";
    }
}
