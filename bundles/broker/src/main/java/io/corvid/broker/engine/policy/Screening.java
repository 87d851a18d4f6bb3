package io.corvid.broker.engine.policy;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import io.corvid.broker.engine.cluster.MetadataFeed;
import io.corvid.broker.engine.cluster.SettingsView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.message.ProduceResponseData.BatchIndexAndErrorMessage;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.message.ProduceResponseData.TopicProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.ProduceResponse;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.utils.KafkaThread;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what a topic's policies do not accept out of a Produce request. Such a partition's records are taken away, for
 * which Kafka answers INVALID_RECORD after its own checks, and the real finding is put into the response.
 */
public final class Screening implements AutoCloseable {
    /** For a request that has nothing to wait for. */
    public static final CompletableFuture<Boolean> PASS = CompletableFuture.completedFuture(true);

    /** What is needed of the broker's role. */
    public record Broker(Function<Uuid, Optional<String>> topicNames, BiPredicate<RequestContext, String> mayWrite) {}

    private record Batch(String topic, Uuid topicId, int partition, int records, CompletableFuture<Finding> finding) {}

    private record Case(List<Batch> batches, CompletableFuture<Boolean> cleared) {}

    private final MetadataFeed metadata;
    private final SettingsView<Map<String, Assignment>> assignments;
    private final PolicyServices services;
    private final RefusalLog refusals;
    private final FirstBatches firstBatches = new FirstBatches();
    private final Map<RequestContext, Case> cases = new ConcurrentHashMap<>();
    private final ExecutorService later = new ThreadPoolExecutor(
            2,
            2,
            0,
            SECONDS,
            new LinkedBlockingQueue<>(),
            task -> KafkaThread.daemon("corvid-screening", task),
            new ThreadPoolExecutor.DiscardPolicy());

    public Screening(MetadataFeed metadata, PolicyServices services, RefusalLog refusals) {
        this.metadata = metadata;
        this.services = services;
        this.refusals = refusals;
        assignments = new SettingsView<>(metadata, Assignment::in);
    }

    /**
     * Completes with true when the request may run, and with false if a policy that it needs stayed missing. It may be
     * called again for the same request.
     */
    public CompletableFuture<Boolean> screen(
            RequestContext request, ProduceRequest produce, long receivedNanos, Broker broker) {
        if (!metadata.loaded().isDone()) {
            return metadata.loaded().thenComposeAsync(loaded -> screen(request, produce, receivedNanos, broker), later);
        }
        Case known = cases.isEmpty() ? null : cases.get(request);
        if (known != null) {
            return known.cleared();
        }
        Map<String, Assignment> byTopic = assignments.get();
        if (byTopic.isEmpty()) {
            return PASS;
        }
        List<Batch> doubtful = new ArrayList<>(0);
        for (TopicProduceData topic : produce.data().topicData()) {
            String name = topic.topicId().equals(Uuid.ZERO_UUID)
                    ? topic.name()
                    : broker.topicNames().apply(topic.topicId()).orElse("");
            Assignment assignment = byTopic.get(name);
            if (assignment != null || name.isEmpty()) {
                for (PartitionProduceData partition : topic.partitionData()) {
                    CompletableFuture<Finding> finding = inspect(
                            request,
                            name,
                            assignment,
                            partition,
                            receivedNanos,
                            () -> broker.mayWrite().test(request, name));
                    if (!(finding.getNow(null) instanceof Finding.Accepted)) {
                        doubtful.add(new Batch(
                                name,
                                topic.topicId(),
                                partition.index(),
                                partition.records() instanceof MemoryRecords records ? Batches.count(records) : 0,
                                finding.thenApply(found -> withhold(partition, found))));
                    }
                }
            }
        }
        return doubtful.isEmpty() ? PASS : open(request, doubtful);
    }

    private CompletableFuture<Finding> inspect(
            RequestContext request,
            String topic,
            @Nullable Assignment assignment,
            PartitionProduceData partition,
            long receivedNanos,
            BooleanSupplier mayWrite) {
        if (assignment != null
                && partition.records() instanceof MemoryRecords records
                && isWorthIt(assignment, records, mayWrite)) {
            Trial trial = new Trial(topic, assignment, records, receivedNanos, services, later);
            return firstBatches.inOrder(request.connectionId, topic, partition.index(), records, trial::begin);
        }
        // Kafka will most likely refuse it itself, but may know better by then.
        return CompletableFuture.completedFuture(new Finding.Undecided("The batch was not inspected."));
    }

    /** Who may not write must not get a plugin called, a batch decompressed or a request kept waiting. */
    private boolean isWorthIt(Assignment assignment, MemoryRecords records, BooleanSupplier mayWrite) {
        boolean cheap = !Batches.isCompressed(records);
        for (String name : assignment.policies()) {
            Enforcer policy = services.find(name);
            cheap &= policy != null && policy.isBuiltIn();
        }
        return cheap || mayWrite.getAsBoolean();
    }

    private static Finding withhold(PartitionProduceData partition, Finding finding) {
        if (!(finding instanceof Finding.Accepted)) {
            partition.setRecords(MemoryRecords.EMPTY);
        }
        return finding;
    }

    private CompletableFuture<Boolean> open(RequestContext request, List<Batch> batches) {
        CompletableFuture<Boolean> cleared = CompletableFuture.allOf(
                        batches.stream().map(Batch::finding).toArray(CompletableFuture<?>[]::new))
                .thenApply(all ->
                        batches.stream().noneMatch(batch -> batch.finding().join() instanceof Finding.Missing));
        cases.put(request, new Case(batches, cleared));
        return cleared;
    }

    /** Puts the findings into the response, where Kafka has found nothing else wrong. */
    public void explain(RequestContext request, AbstractResponse response) {
        Case ended = cases.isEmpty() ? null : cases.remove(request);
        if (ended == null || !(response instanceof ProduceResponse produce)) {
            return;
        }
        Map<TopicPartition, Batch> withheld = new HashMap<>();
        for (Batch batch : ended.batches()) {
            String topic = batch.topicId().equals(Uuid.ZERO_UUID)
                    ? batch.topic()
                    : batch.topicId().toString();
            withheld.put(new TopicPartition(topic, batch.partition()), batch);
        }
        for (TopicProduceResponse topic : produce.data().responses()) {
            for (PartitionProduceResponse partition : topic.partitionResponses()) {
                Batch batch = withheld.getOrDefault(
                        new TopicPartition(topic.name(), partition.index()),
                        withheld.get(new TopicPartition(topic.topicId().toString(), partition.index())));
                if (batch != null && partition.errorCode() == Errors.INVALID_RECORD.code()) {
                    explain(request, batch, partition);
                }
            }
        }
    }

    private void explain(RequestContext request, Batch batch, PartitionProduceResponse answer) {
        Finding finding = batch.finding().getNow(null);
        if (finding instanceof Finding.Undecided undecided) {
            answer.setErrorCode(undecided.error().code()).setErrorMessage(undecided.reason());
        } else if (finding instanceof Finding.Refused refused) {
            answer.setErrorMessage(refused.reason())
                    .setRecordErrors(refused.records().entrySet().stream()
                            .map(record -> new BatchIndexAndErrorMessage()
                                    .setBatchIndex(record.getKey())
                                    .setBatchIndexErrorMessage(record.getValue()))
                            .toList());
            refusals.add(request, batch.topic(), batch.records(), refused.reason());
        }
    }

    /** For a request that gets no response. */
    public void ended(RequestContext request, Set<Errors> errors) {
        Case ended = cases.isEmpty() ? null : cases.remove(request);
        if (ended != null && errors.contains(Errors.INVALID_RECORD)) {
            for (Batch batch : ended.batches()) {
                if (batch.finding().getNow(null) instanceof Finding.Refused refused) {
                    refusals.add(request, batch.topic(), batch.records(), refused.reason());
                }
            }
        }
    }

    /** The policies that some topic has and that no bundle of this node publishes. */
    SortedSet<String> missing() {
        return assignments.get().values().stream()
                .flatMap(assignment -> assignment.policies().stream())
                .filter(name -> services.find(name) == null)
                .collect(toCollection(TreeSet::new));
    }

    /** What needs a broker's operator. */
    public List<String> warnings() {
        return Stream.concat(
                        missing().stream()
                                .map(name -> "The record policy " + name + " is missing, so its topics' producers wait."
                                        + " Install it, or see 'corvid policy list'."),
                        services.warnings())
                .toList();
    }

    /** For each topic that has a policy. */
    public Map<String, RefusalLog.Count> refusalsByTopic() {
        return assignments.get().keySet().stream().collect(toMap(topic -> topic, refusals::count));
    }

    /** The names of the policies that this node has. */
    public Set<String> installed() {
        return services.names();
    }

    /** From now on no batch waits for a policy: its producer is sent on to the partition's next leader. */
    public void brokerStops() {
        services.brokerStops();
    }

    PolicyServices services() {
        return services;
    }

    RefusalLog refusals() {
        return refusals;
    }

    @Override
    public void close() {
        later.shutdownNow();
    }
}
