package io.corvid.s3.archive.node;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.record.Definition;
import io.corvid.s3.archive.record.Readers;
import io.corvid.s3.archive.record.Recorder;
import io.corvid.s3.archive.record.Tap;
import io.corvid.s3.archive.record.Timer;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's share of an archive. The nodes are a consumer group, which moves partitions when one comes or goes. */
final class ArchiveRunner extends Runner {
    private static final Logger LOG = LoggerFactory.getLogger(ArchiveRunner.class);
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration COMMITS = Duration.ofMillis(200);
    private static final Duration LISTINGS = Duration.ofSeconds(2);
    private static final Duration RETRY = Duration.ofSeconds(3);
    private static final Duration LAST_UPLOADS = Duration.ofSeconds(5);

    private final Site site;
    private final String name;
    private final Definition definition;
    private final AtomicBoolean hurried = new AtomicBoolean();
    private volatile boolean stopping;
    private volatile int partitions;
    private volatile Optional<IOException> trouble = Optional.empty();

    ArchiveRunner(Site site, String name, Definition definition) {
        super("corvid-archive-" + name);
        this.site = site;
        this.name = name;
        this.definition = definition;
    }

    Definition definition() {
        return definition;
    }

    int partitions() {
        return partitions;
    }

    void hurry() {
        hurried.set(true);
    }

    Optional<IOException> trouble() {
        return trouble;
    }

    @Override
    void requestStop() {
        stopping = true;
        super.requestStop();
    }

    @Override
    void run() throws InterruptedException {
        while (!stopping) {
            try {
                record();
            } catch (IOException e) {
                report(Optional.of(e));
            } catch (UnsupportedVersionException e) {
                report(Optional.of(
                        new IOException("the cluster lacks Kafka's new protocol for groups. Switch it on with "
                                + "'kafka-features.sh upgrade --feature group.version=1'")));
            } catch (RuntimeException e) {
                LOG.debug("The archive {} has failed", name, e);
                report(Optional.of(site.cluster().explain("read its topics", e)));
            }
            if (!stopping) {
                Thread.sleep(RETRY.toMillis());
            }
        }
    }

    private void report(Optional<IOException> now) {
        if (!stopping) {
            if (now.isPresent() && trouble.isEmpty()) {
                LOG.warn("The archive {} is held up: {}.", name, now.get().getMessage());
            }
            trouble = now;
        }
    }

    private void record() throws IOException {
        String group = site.receipts(name).group();
        evictPredecessor(group);
        Consumer<byte[], byte[]> consumer = Readers.open(
                site.cluster(),
                Map.of("group.id", group, "group.instance.id", site.node(), "max.partition.fetch.bytes", 4 << 20));
        try (Recorder recorder = new Recorder(site.surveyor(name, definition), new ConsumerTap(consumer))) {
            Feeder feeder = new Feeder(consumer, recorder);
            try {
                while (!stopping) {
                    feeder.step();
                    report(recorder.trouble());
                }
            } catch (InterruptedException | InterruptException e) {
                LOG.debug("The archive {} stops", name, e);
            } finally {
                feeder.finish();
            }
        }
    }

    /** After a crash the group would keep this node's partitions from it for most of a minute. */
    private void evictPredecessor(String group) throws IOException {
        RemoveMembersFromConsumerGroupOptions self =
                new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove(site.node())));
        try {
            site.cluster()
                    .ask(
                            "join " + group,
                            admin -> admin.removeMembersFromConsumerGroup(group, self)
                                    .all());
        } catch (ClusterException e) {
            if (e.isUnanswered()) {
                throw e;
            }
        }
    }

    private record ConsumerTap(Consumer<?, ?> consumer) implements Tap {
        @Override
        public void seek(TopicPartition partition, long offset) {
            consumer.seek(partition, offset);
        }

        @Override
        public void pause(Collection<TopicPartition> partitions) {
            consumer.pause(partitions);
        }

        @Override
        public void resume(Collection<TopicPartition> partitions) {
            consumer.resume(partitions);
        }
    }

    /** Carries what one consumer reads to one recorder. */
    private final class Feeder implements ConsumerRebalanceListener {
        private final Consumer<byte[], byte[]> consumer;
        private final Recorder recorder;
        private final Timer listings = new Timer();
        private final Timer commits = new Timer();
        private Map<TopicPartition, OffsetAndMetadata> committed = Map.of();

        Feeder(Consumer<byte[], byte[]> consumer, Recorder recorder) {
            this.consumer = consumer;
            this.recorder = recorder;
        }

        void step() throws IOException, InterruptedException {
            if (hurried.getAndSet(false)) {
                recorder.hurry();
                listings.makeDue();
            }
            if (listings.isDue()) {
                listings.waitFor(LISTINGS);
                subscribe();
            }
            if (consumer.subscription().isEmpty()) {
                Thread.sleep(POLL.toMillis());
            } else {
                ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
                recorder.take(
                        records.partitions().stream()
                                .collect(toMap(
                                        each -> each,
                                        each -> records.records(each).stream()
                                                .map(Item::of)
                                                .toList())),
                        records.nextOffsets().entrySet().stream()
                                .collect(toMap(
                                        Map.Entry::getKey,
                                        each -> each.getValue().offset())));
            }
            recorder.tend();
            if (commits.isDue()) {
                commits.waitFor(COMMITS);
                commit(Cluster.LIMIT);
                partitions = consumer.assignment().size();
            }
        }

        private void subscribe() throws IOException {
            Set<String> wanted = new Topics(site.cluster())
                    .names().stream().filter(definition.wanted(null)).collect(toSet());
            if (!wanted.equals(consumer.subscription())) {
                consumer.subscribe(wanted, this);
            }
        }

        /** The offsets only tell others how far it is, so one that fails is left to the next time. */
        private void commit(Duration limit) {
            Map<TopicPartition, OffsetAndMetadata> receipts = recorder.receipts();
            Map<TopicPartition, OffsetAndMetadata> news = new HashMap<>(receipts);
            news.entrySet().removeAll(committed.entrySet());
            try {
                if (!news.isEmpty()) {
                    consumer.commitSync(news, limit);
                }
                committed = receipts;
            } catch (InterruptException e) {
                throw e;
            } catch (KafkaException e) {
                LOG.debug("The archive {} has not committed its offsets", name, e);
            }
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            recorder.assign(partitions);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            recorder.revoke(partitions);
        }

        /** An orderly stop stores what has been read. */
        void finish() {
            partitions = 0;
            Thread.interrupted();
            try {
                recorder.flush(LAST_UPLOADS);
                commit(Duration.ofSeconds(1));
            } catch (InterruptedException | RuntimeException e) {
                LOG.debug("The archive {} has not stored its last records", name, e);
            } finally {
                Thread.interrupted();
                Utils.closeQuietly(
                        () -> consumer.close(CloseOptions.timeout(Duration.ofSeconds(2))
                                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)),
                        "a consumer");
            }
        }
    }
}
