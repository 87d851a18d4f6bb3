package io.corvid.broker.engine.audit;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.cluster.ClusterAccess;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.requests.OffsetCommitRequest;
import org.apache.kafka.common.requests.OffsetCommitResponse;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.ProduceResponse;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.requests.ShareFetchResponse;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.image.TopicImage;
import org.jspecify.annotations.Nullable;

/** Summarises what happens too often to wait for the disk: logins, reads, writes and commits from outside a group. */
public final class UsageAuditor {
    private static final int MOST_REMEMBERED_CONNECTIONS = 100_000;

    private final AuditLog log;
    private final Witness witness;
    private final Supplier<MetadataImage> metadata;

    /** Kafka forgets the topics of a Produce once it has appended it, and one with {@code acks=0} has no response. */
    private final Map<RequestContext, List<String>> unacknowledged = new ConcurrentHashMap<>();

    /** Kafka's socket server does not tell of new connections, so a login is a connection's first request. */
    private final Map<String, Boolean> connections = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
        private static final long serialVersionUID = 1L;

        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Boolean> eldest) {
            return size() > MOST_REMEMBERED_CONNECTIONS;
        }
    });

    public UsageAuditor(AuditLog log, Witness witness, Supplier<MetadataImage> metadata) {
        this.log = log;
        this.witness = witness;
        this.metadata = metadata;
    }

    /** The reason holds nothing that the client sent. */
    public void handshakeFailed(String listener, String client, String reason) {
        log.summarise(witness.sign(Act.of("login.failure", listener), "unknown", client)
                .ended(Outcome.FAILURE, "SSL_HANDSHAKE_FAILED")
                .with("reason", reason));
    }

    public void started(RequestContext request, AbstractRequest body) {
        if (log.records(AuditLog.LOGIN)
                && request.clientPort.isPresent()
                && connections.put(request.connectionId, true) == null) {
            succeeded(
                    Act.of(AuditLog.LOGIN, request.listenerName.value())
                            .with("protocol", request.securityProtocol.name),
                    request);
        }
        if (body instanceof ProduceRequest produce && produce.acks() == 0 && log.records(AuditLog.TOPIC_WRITE)) {
            unacknowledged.put(
                    request,
                    produce.data().topicData().stream()
                            .map(topic -> name(topic.name(), topic.topicId()))
                            .toList());
        }
    }

    /** For a request that got no response. */
    public void ended(RequestContext request, boolean succeeded) {
        List<String> topics = unacknowledged.isEmpty() ? null : unacknowledged.remove(request);
        if (topics != null && succeeded) {
            used(AuditLog.TOPIC_WRITE, topics.stream(), request);
        }
    }

    public void answered(RequestContext request, AbstractRequest body, AbstractResponse response) {
        ended(request, false);
        if (response instanceof ProduceResponse produce && log.records(AuditLog.TOPIC_WRITE)) {
            used(
                    AuditLog.TOPIC_WRITE,
                    produce.data().responses().stream()
                            .filter(topic -> topic.partitionResponses().stream()
                                    .anyMatch(partition -> partition.errorCode() == 0))
                            .map(topic -> name(topic.name(), topic.topicId())),
                    request);
        } else if (response instanceof FetchResponse fetch
                && log.records(AuditLog.TOPIC_READ)
                && !isReplication(request, body)) {
            used(
                    AuditLog.TOPIC_READ,
                    fetch.data().responses().stream()
                            .filter(topic -> topic.partitions().stream()
                                    .anyMatch(partition -> FetchResponse.recordsSize(partition) > 0))
                            .map(topic -> name(topic.topic(), topic.topicId())),
                    request);
        } else if (response instanceof ShareFetchResponse fetch && log.records(AuditLog.TOPIC_READ)) {
            used(
                    AuditLog.TOPIC_READ,
                    fetch.data().responses().stream()
                            .filter(topic -> topic.partitions().stream()
                                    .anyMatch(partition -> ShareFetchResponse.recordsSize(partition) > 0))
                            .map(topic -> name("", topic.topicId())),
                    request);
        } else if (body instanceof OffsetCommitRequest commit
                && commit.data().memberId().isEmpty()) {
            reset(request, commit.data(), ((OffsetCommitResponse) response).data());
        }
    }

    /** Whoever only claims to be a follower is a reader like any other. */
    private boolean isReplication(RequestContext request, AbstractRequest body) {
        FetchRequest fetch = (FetchRequest) body;
        return fetch.data().topics().stream().anyMatch(topic -> topic.topicId().equals(Uuid.METADATA_TOPIC_ID))
                || (fetch.isFromFollower() && witness.callers().of(request).isNode());
    }

    /** The writes that deliver audit events would otherwise cause more of them for ever. */
    private void used(String type, Stream<String> topics, RequestContext request) {
        topics.filter(topic -> log.records(type, topic))
                .filter(topic ->
                        !(type.equals(AuditLog.TOPIC_WRITE) && topic.startsWith(ClusterAccess.INTERNAL_TOPICS)))
                .forEach(topic -> succeeded(Act.of(type, topic), request));
    }

    private void succeeded(Act act, RequestContext request) {
        log.summarise(witness.sign(act, request).ended(Outcome.SUCCESS, null));
    }

    /** A denial has its own event. */
    private void reset(RequestContext request, OffsetCommitRequestData asked, OffsetCommitResponseData answer) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        asked.topics()
                .forEach(topic -> topic.partitions()
                        .forEach(partition -> offsets.put(
                                new TopicPartition(name(topic.name(), topic.topicId()), partition.partitionIndex()),
                                partition.committedOffset())));
        Map<Errors, Map<String, Map<String, Long>>> byError = new EnumMap<>(Errors.class);
        answer.topics()
                .forEach(topic -> topic.partitions().forEach(partition -> {
                    String name = name(topic.name(), topic.topicId());
                    byError.computeIfAbsent(Errors.forCode(partition.errorCode()), unused -> new TreeMap<>())
                            .computeIfAbsent(name, unused -> new TreeMap<>())
                            .put(
                                    Integer.toString(partition.partitionIndex()),
                                    offsets.get(new TopicPartition(name, partition.partitionIndex())));
                }));
        byError.keySet().removeIf(Case::isDenial);
        byError.forEach((error, topics) -> {
            Act act = witness.sign(Act.of(GroupChanges.RESET, asked.groupId()), request)
                    .with("topics", List.copyOf(topics.keySet()))
                    .with(AuditLog.LATEST, topics);
            log.summarise(
                    error == Errors.NONE ? act.ended(Outcome.SUCCESS, null) : act.ended(Outcome.FAILURE, error.name()));
        });
    }

    private String name(@Nullable String name, Uuid id) {
        if (name != null && !name.isEmpty()) {
            return name;
        }
        TopicImage topic = metadata.get().topics().getTopic(id);
        return topic == null ? id.toString() : topic.name();
    }
}
