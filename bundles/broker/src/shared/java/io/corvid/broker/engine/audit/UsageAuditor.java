package io.corvid.broker.engine.audit;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.credentials.event.EventType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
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
import org.apache.kafka.common.requests.TxnOffsetCommitRequest;
import org.apache.kafka.common.requests.TxnOffsetCommitResponse;
import org.apache.kafka.common.requests.WriteTxnMarkersResponse;
import org.jspecify.annotations.Nullable;

/** Summarises what happens too often to wait for the disk: logins, reads, writes and commits from outside a group. */
public final class UsageAuditor {
    private static final int MOST_REMEMBERED_CONNECTIONS = 100_000;

    private final AuditLog log;
    private final Witness witness;
    private final Present present;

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

    public UsageAuditor(AuditLog log, Witness witness, Present present) {
        this.log = log;
        this.witness = witness;
        this.present = present;
    }

    /** The reason holds nothing that the client sent. */
    public void handshakeFailed(String listener, String client, String reason) {
        loginFailed(listener, client, "SSL_HANDSHAKE_FAILED", reason);
    }

    void saslFailed(String listener, String client, Errors error, String reason) {
        loginFailed(listener, client, error.name(), reason);
    }

    private void loginFailed(String listener, String client, String error, String reason) {
        log.summarise(witness.sign(EventType.LOGIN_FAILURE.on(listener), "unknown", client)
                .ended(Outcome.FAILURE, error)
                .with("reason", reason));
    }

    public void started(RequestContext request, AbstractRequest body) {
        if (log.records(AuditLog.LOGIN)
                && request.clientPort.isPresent()
                && connections.put(request.connectionId, true) == null) {
            Act login = EventType.LOGIN_SUCCESS
                    .on(request.listenerName.value())
                    .with("protocol", request.securityProtocol.name);
            log.summarise(witness.sign(login, request).ended(Outcome.SUCCESS, null));
        }
        if (body instanceof ProduceRequest produce && produce.acks() == 0 && log.records(AuditLog.TOPIC_WRITE)) {
            unacknowledged.put(
                    request,
                    produce.data().topicData().stream()
                            .map(topic -> name(topic.name(), Novelties.topicId(topic)))
                            .toList());
        }
    }

    /** For a request that got no response. */
    public void ended(RequestContext request, Outcome outcome) {
        List<String> topics = unacknowledged.isEmpty() ? null : unacknowledged.remove(request);
        if (topics != null && outcome != Outcome.FAILURE) {
            used(EventType.TOPIC_WRITE, topics.stream(), outcome, request);
        }
    }

    public void answered(RequestContext request, AbstractRequest body, AbstractResponse response) {
        ended(request, Outcome.FAILURE);
        if (response instanceof ProduceResponse produce && log.records(AuditLog.TOPIC_WRITE)) {
            used(
                    EventType.TOPIC_WRITE,
                    produce.data().responses().stream()
                            .filter(topic -> topic.partitionResponses().stream()
                                    .anyMatch(partition -> partition.errorCode() == 0))
                            .map(topic -> name(topic.name(), Novelties.topicId(topic))),
                    Outcome.SUCCESS,
                    request);
        } else if (response instanceof FetchResponse fetch
                && log.records(AuditLog.TOPIC_READ)
                && !isReplication(request, body)) {
            used(
                    EventType.TOPIC_READ,
                    fetch.data().responses().stream()
                            .filter(topic -> topic.partitions().stream()
                                    .anyMatch(partition -> FetchResponse.recordsSize(partition) > 0))
                            .filter(topic -> !topic.topicId().equals(Uuid.METADATA_TOPIC_ID))
                            .map(topic -> name(topic.topic(), topic.topicId())),
                    Outcome.SUCCESS,
                    request);
        } else if (response instanceof ShareFetchResponse fetch && log.records(AuditLog.TOPIC_READ)) {
            used(
                    EventType.TOPIC_READ,
                    fetch.data().responses().stream()
                            .filter(topic -> topic.partitions().stream()
                                    .anyMatch(partition -> ShareFetchResponse.recordsSize(partition) > 0))
                            .map(topic -> name("", topic.topicId())),
                    Outcome.SUCCESS,
                    request);
        } else if (body instanceof OffsetCommitRequest commit
                && commit.data().memberId().isEmpty()) {
            summarise(Resets.of(commit.data(), ((OffsetCommitResponse) response).data(), this::name), request);
        } else if (body instanceof TxnOffsetCommitRequest commit
                && commit.data().memberId().isEmpty()) {
            summarise(Resets.of(commit.data(), ((TxnOffsetCommitResponse) response).data()), request);
        } else if (response instanceof WriteTxnMarkersResponse markers && !isCoordinator(request)) {
            summarise(forcedEnds(markers), request);
        }
    }

    private boolean isCoordinator(RequestContext request) {
        return String.valueOf(request.clientId()).endsWith("-txn-marker-sender")
                && witness.callers().mayBeNode(request);
    }

    /** As {@code kafka-transactions.sh abort} makes them. */
    private static List<Act> forcedEnds(WriteTxnMarkersResponse response) {
        List<Act> acts = new ArrayList<>();
        response.errorsByProducerId()
                .forEach((producer, errors) -> errors.forEach((partition, error) -> {
                    if (!Case.isDenial(error)) {
                        acts.add(Case.ended(
                                EventType.TRANSACTION_FORCE
                                        .on(partition.topic())
                                        .with("partition", partition.partition())
                                        .with("producerId", producer),
                                error));
                    }
                }));
        return acts;
    }

    /** Whoever only claims to be a follower is a reader like any other. */
    private boolean isReplication(RequestContext request, AbstractRequest body) {
        return ((FetchRequest) body).isFromFollower()
                && witness.callers().of(request).isNode();
    }

    /** The writes that deliver audit events would otherwise cause more of them for ever. */
    private void used(EventType type, Stream<String> topics, Outcome outcome, RequestContext request) {
        topics.filter(topic -> log.records(type.label(), topic))
                .filter(topic -> !(type == EventType.TOPIC_WRITE && topic.startsWith(ClusterAccess.INTERNAL_TOPICS)))
                .forEach(topic ->
                        log.summarise(witness.sign(type.on(topic), request).ended(outcome, null)));
    }

    private void summarise(List<Act> acts, RequestContext request) {
        acts.forEach(act -> log.summarise(witness.sign(act, request)));
    }

    private String name(@Nullable String name, Uuid id) {
        if (name != null && !name.isEmpty()) {
            return name;
        }
        return Objects.requireNonNullElseGet(present.topicName(id), id::toString);
    }
}
