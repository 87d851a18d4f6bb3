package io.corvid.s3.archive.node;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.Options;
import io.corvid.s3.BucketException;
import io.corvid.s3.archive.format.Chain;
import io.corvid.s3.archive.format.Log;
import io.corvid.s3.archive.format.Piece;
import io.corvid.s3.archive.format.Survey;
import io.corvid.s3.archive.record.Definition;
import io.corvid.s3.archive.record.SchemaCopier;
import io.corvid.s3.archive.record.Surveyor;
import io.corvid.s3.archive.restore.Restoration;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/** {@code corvid archive create}, {@code pause}, {@code resume}, {@code restart} and {@code stop}. */
record Archiving(Overseer overseer, Invocation user, String name) {
    /** Each takes up to 128 MB of every node's heap when it is busy. */
    private static final int MOST_ARCHIVES = 16;

    private Site site() {
        return overseer.site();
    }

    /** An option that is left out keeps its value. */
    Definition definition() throws IOException {
        Optional<Definition> present = site().journal().read().get(Shelves.ARCHIVE, name);
        return new Definition(
                Options.option(user, "topics").stream().findFirst().orElse(""),
                Options.option(user, "flush-ms").stream()
                        .findFirst()
                        .map(Long::valueOf)
                        .or(() -> present.map(Definition::flushMs))
                        .orElse(Definition.USUAL_FLUSH_MS));
    }

    /** Writing the first survey tries the bucket, and the name. */
    Survey create(Definition definition) throws IOException {
        Entries entries = site().journal().read();
        if (entries.get(Shelves.ARCHIVE, name).isEmpty()
                && entries.all(Shelves.ARCHIVE).size() >= MOST_ARCHIVES) {
            throw new IOException(
                    "a cluster runs at most " + MOST_ARCHIVES + " archives. Give one of them more topics");
        }
        Survey survey = site().surveyor(name, definition).survey();
        site().journal()
                .write(new Changes(entries)
                        .put(Shelves.ARCHIVE, name, definition)
                        .remove(Shelves.PAUSED, name));
        overseer.wake();
        long topics = followed(survey).count();
        user.print(
                "Archiving " + topics + (topics == 1 ? " topic" : " topics") + ", and each later one that matches, to "
                        + site().archive(name).address());
        survey.omissions().forEach(omission -> user.print("Warning: " + omission));
        return survey;
    }

    private static Stream<Survey.Topic> followed(Survey survey) {
        return survey.topics().stream().filter(topic -> topic.state() == Survey.State.FOLLOWED);
    }

    /** Returns when all that the survey's topics hold now is in the bucket, with their schemas and groups. */
    void await(Definition definition, Survey survey) throws IOException, CommandException, InterruptedException {
        Waiting waiting = new Waiting(overseer, user);
        Map<Log, Range> wanted = goals(survey, waiting);
        Map<Log, Long> goals = new LinkedHashMap<>();
        wanted.forEach((log, range) -> goals.put(log, range.end()));
        site().journal()
                .write(Changes.unconditional()
                        .put(Shelves.HURRY, name, UUID.randomUUID().toString()));
        overseer.wake();
        while (!goals.isEmpty()) {
            Optional<String> trouble = overseer.troubleOf(name).map(IOException::getMessage);
            long left = 0;
            try {
                left = dropReached(survey, goals);
            } catch (ClusterException e) {
                trouble = Optional.of(e.getMessage());
            }
            refuseIfHopeless();
            if (!goals.isEmpty()) {
                waiting.pause(
                        left + " offsets of " + goals.size() + " partitions, such as "
                                + goals.keySet().iterator().next()
                                + ", are still to be stored or in an open transaction",
                        trouble);
            }
        }
        List<String> omissions = finish(definition, waiting).omissions();
        refuseIfLost(survey, wanted);
        if (!omissions.isEmpty()) {
            throw new CommandException(
                    "The records are in the bucket, but not all else. " + String.join(" ", omissions));
        }
        user.print("All that they held is in the bucket.");
    }

    /** An open transaction counts, since it holds back the committed records behind it. */
    private Map<Log, Range> goals(Survey survey, Waiting waiting)
            throws IOException, CommandException, InterruptedException {
        Map<Log, Range> goals = new LinkedHashMap<>();
        Topics topics = new Topics(site().cluster());
        for (List<Survey.Topic> open = followed(survey).toList(); !open.isEmpty(); ) {
            Map<String, TopicDescription> described =
                    topics.existing(open.stream().map(Survey.Topic::name).toList());
            Map<TopicPartition, Range> ranges = topics.rangesOf(described.values());
            List<Survey.Topic> leaderless = new ArrayList<>();
            for (Survey.Topic topic : open) {
                for (int number = 0;
                        number < topic.partitions().size() && described.containsKey(topic.name());
                        number++) {
                    Range range = ranges.get(new TopicPartition(topic.name(), number));
                    if (range == null) {
                        leaderless.add(topic);
                    } else if (range.end() > topic.partitions().get(number).archived()) {
                        goals.put(
                                topic.log(number),
                                new Range(
                                        Math.max(
                                                range.start(),
                                                topic.partitions().get(number).archived()),
                                        range.end()));
                    }
                }
            }
            open = leaderless.stream().distinct().toList();
            if (!open.isEmpty()) {
                waiting.pause(
                        "Asking the cluster",
                        Optional.of("a partition of " + open.get(0).name() + " has no leader"));
            }
        }
        return goals;
    }

    /** Returns how many offsets are left. */
    private long dropReached(Survey survey, Map<Log, Long> goals) throws IOException {
        ToLongFunction<Log> stored = site().receipts(name).read(survey.id());
        goals.entrySet().removeIf(goal -> stored.applyAsLong(goal.getKey()) >= goal.getValue());
        Map<String, TopicDescription> topics = new Topics(site().cluster())
                .existing(goals.keySet().stream().map(Log::topic).collect(toSet()));
        for (Log log : goals.keySet()) {
            TopicDescription now = topics.get(log.topic());
            if (now == null || !now.topicId().toString().equals(log.topicId())) {
                throw new IOException(log.topic() + " was deleted before all of it was archived");
            }
        }
        return goals.entrySet().stream()
                .mapToLong(goal -> goal.getValue() - stored.applyAsLong(goal.getKey()))
                .sum();
    }

    /** A gap ends the wait as records do. There can be one only where a partition's start has moved since the call. */
    private void refuseIfLost(Survey survey, Map<Log, Range> wanted) throws IOException {
        Map<TopicPartition, Range> now = new Topics(site().cluster())
                .ranges(wanted.keySet().stream().map(Log::topic).collect(toSet()));
        Map<String, Survey.Topic> topics = survey.topicsById();
        for (Map.Entry<Log, Range> goal : wanted.entrySet()) {
            Log log = goal.getKey();
            Range held = goal.getValue();
            if (now.getOrDefault(new TopicPartition(log.topic(), log.partition()), new Range(Long.MAX_VALUE, 0))
                            .start()
                    > held.start()) {
                long archived = requireNonNull(topics.get(log.topicId()))
                        .partitions()
                        .get(log.partition())
                        .archived();
                for (Piece gap : Chain.of(site().archive(name).from(log, archived), archived, 0)
                        .gaps()) {
                    if (gap.to() > held.start() && gap.from() < held.end()) {
                        throw new IOException("the " + Chain.describe(log, gap.range())
                                + " were removed before they could be archived. Give the topic a longer retention");
                    }
                }
            }
        }
    }

    private void refuseIfHopeless() throws IOException {
        if (overseer.troubleOf(name).orElse(null) instanceof BucketException failure && !Restoration.mayPass(failure)) {
            throw failure;
        }
        Entries entries = site().journal().read();
        if (entries.get(Shelves.ARCHIVE, name).isEmpty()) {
            throw new IOException("the archive " + name + " has been stopped");
        }
        if (entries.get(Shelves.PAUSED, name).isPresent()) {
            throw new IOException("the archive " + name + " has been paused");
        }
    }

    /** The survey then says how far the objects reach, so that a missing last one is noticed. */
    private Survey finish(Definition definition, Waiting waiting)
            throws IOException, CommandException, InterruptedException {
        while (true) {
            try (SchemaCopier schemas = new SchemaCopier(site().archive(name), site().cluster())) {
                Surveyor surveyor = site().surveyor(name, definition);
                Survey survey = surveyor.survey();
                Survey.Registry registry = survey.registry();
                if (registry != null) {
                    schemas.catchUp(registry);
                }
                return registry == null && survey.omissions().isEmpty() ? survey : surveyor.survey();
            } catch (IOException e) {
                if (!Restoration.mayPass(e)) {
                    throw e;
                }
                waiting.pause("Storing the groups' offsets", Optional.of(String.valueOf(e.getMessage())));
            }
        }
    }

    void pause() throws IOException {
        change(changes -> changes.put(Shelves.PAUSED, name, System.currentTimeMillis()));
        user.print("The archive " + name + " pauses. What retention deletes meanwhile becomes a gap in it.");
    }

    void resume() throws IOException {
        change(changes -> changes.remove(Shelves.PAUSED, name));
        user.print("The archive " + name + " goes on.");
    }

    void restart() throws IOException {
        change(changes -> changes.put(Shelves.RESTART, name, UUID.randomUUID().toString()));
        user.print("The writers of the archive " + name + " start anew.");
    }

    void stop() throws IOException {
        change(changes -> changes.remove(Shelves.ARCHIVE, name)
                .remove(Shelves.HURRY, name)
                .remove(Shelves.PAUSED, name)
                .remove(Shelves.RESTART, name));
        user.print("The archive " + name + " stops. What it has stored stays in "
                + site().archive(name).address());
    }

    private void change(UnaryOperator<Changes> change) throws IOException {
        Entries entries = site().journal().read();
        if (entries.get(Shelves.ARCHIVE, name).isEmpty()) {
            throw new IOException("this cluster runs no archive " + name + ". See 'corvid archive status'");
        }
        site().journal().write(change.apply(new Changes(entries)));
        overseer.wake();
    }
}
