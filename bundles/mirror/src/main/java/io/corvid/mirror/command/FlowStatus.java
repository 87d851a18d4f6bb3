package io.corvid.mirror.command;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.flow.Faults;
import io.corvid.mirror.flow.Flow;
import io.corvid.mirror.position.Standing.Lag;
import io.corvid.mirror.position.Standing.Reader;
import io.corvid.transfer.report.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One flow in {@code corvid mirror status}. The names are those of its JSON. */
public record FlowStatus(
        String flow,
        boolean healthy,
        boolean paused,
        List<String> faults,
        Source source,
        List<Topic> topics,
        List<Reader> groups,
        Findings findings) {

    /**
     * The lag is as of the survey.
     *
     * @param failedOverAt if its applications have left for the target
     */
    public record Source(
            boolean answers,
            String surveyedAt,
            long lagRecords,
            long lagMs,
            @Nullable String failedOverAt) {}

    /** The lag is the sum of its partitions' records, and the longest of their waits. */
    public record Topic(String topic, String targetTopic, long lagRecords, long lagMs) {}

    /** What a failover should be prepared for. */
    public record Findings(List<String> losses, List<String> differences) {}

    static FlowStatus of(Flow flow) {
        String name = flow.settings().name();
        try {
            Sighting sighting = Sighting.of(flow.route());
            List<Topic> topics = topics(flow, sighting.lags());
            List<String> losses = Faults.losses(sighting.entries());
            List<String> faults = new ArrayList<>(flow.faults());
            // The command has just looked, and the node may not have for some seconds.
            faults.removeIf(Faults::isAboutLosses);
            faults.addAll(Faults.aboutLosses(losses));
            sighting.silence().filter(why -> !faults.contains(why)).ifPresent(why -> faults.add(0, why));
            Source source = new Source(
                    sighting.silence().isEmpty(),
                    sighting.surveyedAt(),
                    topics.stream().mapToLong(Topic::lagRecords).sum(),
                    topics.stream().mapToLong(Topic::lagMs).max().orElse(0),
                    sighting.failedOverAt().orElse(null));
            return new FlowStatus(
                    name,
                    faults.isEmpty(),
                    sighting.entries().get(Shelves.PAUSED).isPresent(),
                    faults,
                    source,
                    topics,
                    sighting.readers(),
                    new Findings(losses, sighting.differences()));
        } catch (IOException e) {
            List<String> faults = Stream.concat(
                            Stream.of(Faults.sentence(String.valueOf(e.getMessage()))), flow.faults().stream())
                    .distinct()
                    .toList();
            Findings none = new Findings(List.of(), List.of());
            return new FlowStatus(
                    name,
                    false,
                    flow.isPaused(),
                    faults,
                    new Source(false, "", 0, 0, null),
                    List.of(),
                    List.of(),
                    none);
        }
    }

    private static List<Topic> topics(Flow flow, List<Lag> lags) {
        return lags.stream().collect(groupingBy(Lag::topic, TreeMap::new, toList())).entrySet().stream()
                .map(each -> new Topic(
                        each.getKey(),
                        flow.settings().targetTopic(each.getKey()),
                        each.getValue().stream().mapToLong(Lag::records).sum(),
                        each.getValue().stream().mapToLong(Lag::millis).max().orElse(0)))
                .toList();
    }

    void writeTo(Page page) {
        String lag = source.surveyedAt().isEmpty()
                ? ""
                : " Behind by " + source.lagRecords() + " records and " + Page.seconds(source.lagMs()) + " at "
                        + source.surveyedAt() + ".";
        page.line(flow + " is " + (paused ? "paused and " : "") + (healthy ? "healthy." : "not healthy.") + lag);
        faults.forEach(fault -> page.line("  " + fault));
        if (source.answers() && topics.isEmpty()) {
            page.line("It mirrors no topic. Check its topics and topics.exclude, and its right to describe them.");
        }
        if (source.failedOverAt() != null) {
            page.line("It failed over at " + source.failedOverAt() + ", and since then takes nothing from the target's "
                    + "guards and settings. 'corvid mirror demote' makes the target a standby again.");
        }
        page.table(
                        List.of("TOPIC", "MIRROR", "LAG", "WAITING"),
                        topics,
                        each -> List.of(
                                each.topic(), each.targetTopic(), each.lagRecords(), Page.seconds(each.lagMs())))
                .table(ReaderTable.HEADINGS, groups, ReaderTable::cells)
                .list("Losses:", findings.losses())
                .list("Differences:", findings.differences());
    }
}
