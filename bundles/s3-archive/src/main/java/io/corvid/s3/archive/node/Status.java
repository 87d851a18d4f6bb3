package io.corvid.s3.archive.node;

import io.corvid.credentials.Sizes;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Chain;
import io.corvid.s3.archive.format.Holding;
import io.corvid.s3.archive.format.Parallel;
import io.corvid.s3.archive.format.Survey;
import io.corvid.s3.archive.format.Verification;
import io.corvid.s3.archive.node.Shelves.Progress;
import io.corvid.s3.archive.node.Shelves.Stage;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.journal.Entries;
import io.corvid.transfer.report.Page;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One archive, for {@code corvid archive status}. The names are those of its JSON.
 *
 * @param running whether this cluster's nodes write it
 * @param surveyedAt empty if the bucket does not say
 */
public record Status(
        String name,
        boolean running,
        boolean paused,
        String surveyedAt,
        List<Topic> topics,
        @Nullable Restore restore,
        List<String> problems) {
    /** {@code lag} counts the offsets that are not in the bucket, as of the survey unless the archive runs here. */
    public record Topic(
            String topic,
            String id,
            Survey.State state,
            int partitions,
            long records,
            long bytes,
            long lag,
            int gaps) {}

    /** The last restore of it to this cluster. */
    public record Restore(Stage stage, String node, long written, long total, String summary, List<String> warnings) {}

    static Status of(Overseer overseer, Entries entries, String name) {
        boolean running = entries.get(Shelves.ARCHIVE, name).isPresent();
        boolean paused = entries.get(Shelves.PAUSED, name).isPresent();
        List<String> problems = new ArrayList<>();
        overseer.troubleOf(name).ifPresent(why -> problems.add("It is held up: " + why.getMessage() + "."));
        Restore restore = entries.get(Shelves.ORDER, name)
                .map(order -> {
                    Progress now = Shelves.progressOf(entries, name, order);
                    return new Restore(
                            now.stage(), order.node(), now.written(), now.total(), now.describe(), now.warnings());
                })
                .orElse(null);
        try {
            Archive archive = overseer.site().archive(name);
            Survey survey = archive.requireSurvey();
            problems.addAll(survey.omissions());
            List<String> followed = survey.topics().stream()
                    .filter(topic -> running && topic.state() == Survey.State.FOLLOWED)
                    .map(Survey.Topic::name)
                    .toList();
            Map<TopicPartition, Range> ranges = new Topics(overseer.site().cluster()).ranges(followed);
            List<Topic> topics =
                    Parallel.map(survey.topics(), topic -> describe(topic, Holding.of(archive, topic), ranges));
            return new Status(
                    name, running, paused, Instant.ofEpochMilli(survey.time()).toString(), topics, restore, problems);
        } catch (IOException e) {
            problems.add(e.getMessage() + ".");
            return new Status(name, running, paused, "", List.of(), restore, problems);
        }
    }

    private static Topic describe(Survey.Topic topic, List<Holding> holdings, Map<TopicPartition, Range> ranges) {
        long lag = 0;
        for (int number = 0; number < topic.partitions().size() && topic.state() == Survey.State.FOLLOWED; number++) {
            Range now = ranges.get(new TopicPartition(topic.name(), number));
            lag += Math.max(
                    0,
                    (now == null ? topic.partitions().get(number).end() : now.end())
                            - holdings.get(number).chain().end());
        }
        return new Topic(
                topic.name(),
                topic.id(),
                topic.state(),
                holdings.size(),
                holdings.stream()
                        .flatMap(holding -> holding.chain().links().stream())
                        .mapToLong(Status::records)
                        .sum(),
                holdings.stream()
                        .flatMap(holding -> holding.sizes().values().stream())
                        .mapToLong(size -> size)
                        .sum(),
                lag,
                holdings.stream()
                                .mapToInt(holding -> holding.chain().gaps().size()
                                        + holding.chain().missing().size())
                                .sum()
                        + Verification.cutOff(topic, holdings).size());
    }

    /** Of an object that another overlaps, the name tells only the most that can count. */
    private static long records(Chain.Link link) {
        return Math.min(link.piece().count(), link.piece().to() - link.from());
    }

    boolean isHealthy() {
        return problems.isEmpty() && (restore == null || restore.stage() != Stage.FAILED);
    }

    void writeTo(Page page) {
        page.line(name
                + (paused ? " is paused." : running ? " is being written by this cluster." : " is in the bucket.")
                + (surveyedAt.isEmpty() ? "" : " Its settings and groups are as of " + surveyedAt + "."));
        problems.forEach(problem -> page.line("  " + problem));
        if (restore != null) {
            page.line("Its restore, on " + restore.node() + ": " + restore.summary() + ".");
            restore.warnings().forEach(warning -> page.line("  " + warning));
        }
        page.table(
                List.of("TOPIC", "ID", "STATE", "PARTITIONS", "RECORDS", "SIZE", "LAG", "GAPS"),
                topics,
                topic -> List.of(
                        topic.topic(),
                        topic.id(),
                        topic.state().name().toLowerCase(Locale.ROOT),
                        topic.partitions(),
                        topic.records(),
                        Sizes.of(topic.bytes()),
                        topic.lag(),
                        topic.gaps()));
    }
}
