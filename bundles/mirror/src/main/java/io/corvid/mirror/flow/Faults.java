package io.corvid.mirror.flow;

import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.config.FlowSettings;
import io.corvid.transfer.journal.Entries;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/** What a flow's journal says is wrong, as lines for people. */
public final class Faults {
    /** What a task or the leader has not said again in this time is out of date. */
    private static final Duration CURRENT = Duration.ofSeconds(30);

    private static final String LOSSES = "Losses: ";

    private Faults() {}

    static List<String> in(Entries entries, FlowSettings flow, long now) {
        long limit = CURRENT.plus(flow.options().surveyInterval()).toMillis();
        Stream<String> stale = entries.get(Shelves.SURVEY).stream()
                .filter(survey -> now - survey.time() > limit)
                .map(survey -> flow.source() + " was last surveyed at " + moment(survey.time()) + ".");
        Stream<String> holdups = entries.all(Shelves.HOLDUPS).values().stream()
                .filter(notes -> now - notes.time() < CURRENT.toMillis())
                .flatMap(notes -> notes.lines().stream())
                .distinct();
        return Stream.of(stale, holdups, aboutLosses(losses(entries)).stream())
                .flatMap(lines -> lines)
                .toList();
    }

    public static List<String> aboutLosses(List<String> losses) {
        return losses.isEmpty()
                ? List.of()
                : List.of(LOSSES + losses.size()
                        + ". 'corvid mirror status' lists them, and 'acknowledge' accepts them.");
    }

    public static boolean isAboutLosses(String fault) {
        return fault.startsWith(LOSSES);
    }

    /** Those that were noticed after the last {@code corvid mirror acknowledge}. */
    public static List<String> losses(Entries entries) {
        long acknowledged = entries.get(Shelves.ACKNOWLEDGED).orElse(0L);
        return entries.all(Shelves.TRAIL).entrySet().stream()
                .flatMap(trail -> trail.getValue().losses().stream()
                        .filter(loss -> loss.time() > acknowledged)
                        .map(loss ->
                                trail.getKey() + ", noticed at " + moment(loss.time()) + ": " + loss.describe() + "."))
                .toList();
    }

    public static String moment(long millis) {
        return Instant.ofEpochMilli(millis).truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** A message may begin with an alias, whose letter case must stay. */
    public static String sentence(String message) {
        return message.replaceFirst("^the ", "The ").replaceFirst("\\.?$", ".");
    }
}
