package io.corvid.s3.archive.restore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Holding;
import io.corvid.s3.archive.format.Parallel;
import io.corvid.s3.archive.format.Survey;
import io.corvid.s3.archive.format.Verification;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** What a request comes to in an archive. Every record has its place in it, so no run differs from an earlier one. */
record Plan(Survey survey, List<Topic> topics, List<String> warnings) {
    /** @param name on the target */
    record Topic(Survey.Topic source, String name, List<Stretch> partitions) {
        long total() {
            return partitions.stream().mapToLong(Stretch::total).sum();
        }

        TopicPartition target(int partition) {
            return new TopicPartition(name, partition);
        }

        Stream<Stretch.Step> steps() {
            return partitions.stream().flatMap(stretch -> stretch.steps().stream());
        }
    }

    static Plan of(Archive archive, Request request) throws IOException {
        Survey survey = archive.requireSurvey();
        List<Survey.Topic> chosen = request.choose(survey.topics());
        Queue<String> warnings = new ConcurrentLinkedQueue<>(survey.omissions());
        List<List<Holding>> holdings = Parallel.map(chosen, topic -> Holding.of(archive, topic));
        Iterator<Stretch> stretches = Parallel.map(
                        holdings.stream().flatMap(List::stream).toList(),
                        holding -> Stretch.of(archive, holding, request, warnings))
                .iterator();
        Map<String, List<Survey.Topic>> lives = survey.topics().stream().collect(groupingBy(Survey.Topic::name));
        List<Topic> topics = new ArrayList<>();
        for (int i = 0; i < chosen.size(); i++) {
            Survey.Topic topic = chosen.get(i);
            topics.add(new Topic(
                    topic,
                    request.nameOf(topic.name()),
                    Stream.generate(stretches::next)
                            .limit(holdings.get(i).size())
                            .toList()));
            Verification.cutOff(topic, holdings.get(i)).forEach(gap -> warnings.add("The " + gap + "."));
            requireNonNull(lives.get(topic.name())).stream()
                    .filter(other -> !other.id().equals(topic.id()))
                    .forEach(other -> warnings.add(topic.name() + " was made anew. Its life with the topic id "
                            + other.id() + ", first seen at " + Instant.ofEpochMilli(other.firstSeen())
                            + ", is not restored."));
        }
        return new Plan(survey, topics, warnings.stream().sorted().toList());
    }
}
