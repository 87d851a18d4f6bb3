package io.corvid.broker.engine.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.ListPartitionReassignmentsRequestData;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.requests.CreateTopicsRequest;
import org.apache.kafka.common.requests.CreateTopicsResponse;
import org.apache.kafka.common.requests.IncrementalAlterConfigsRequest;
import org.apache.kafka.common.requests.IncrementalAlterConfigsResponse;
import org.apache.kafka.common.requests.ListPartitionReassignmentsRequest;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Sends the node's own changes straight to the active controller, with the credentials that the engine uses. */
public final class ControllerLink implements ClusterSettings.Writer, AutoCloseable {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private final ControllerChannel.Opener opener;
    private final OwnClients clients;
    private final Metrics metrics = new Metrics();
    private @Nullable ControllerChannel channel;
    private boolean closed;

    public ControllerLink(ControllerChannel.Opener opener, OwnClients clients) {
        this.opener = opener;
        this.clients = clients;
    }

    @Override
    public void change(Map<String, @Nullable String> settings) throws IOException {
        configure(InternalSettings.CLUSTER_WIDE, settings);
    }

    /** A null value deletes its key. All change together, or none. */
    void configure(ConfigResource resource, Map<String, @Nullable String> settings) throws IOException {
        List<AlterConfigOp> changes = settings.entrySet().stream()
                .map(setting -> new AlterConfigOp(
                        new ConfigEntry(setting.getKey(), setting.getValue()),
                        setting.getValue() == null ? AlterConfigOp.OpType.DELETE : AlterConfigOp.OpType.SET))
                .toList();
        IncrementalAlterConfigsResponse response = (IncrementalAlterConfigsResponse)
                send(new IncrementalAlterConfigsRequest.Builder(List.of(resource), Map.of(resource, changes), false));
        refuseIf(new ApiError(
                response.data().responses().get(0).errorCode(),
                response.data().responses().get(0).errorMessage()));
    }

    void createTopic(CreateTopicsRequestData.CreatableTopic topic) throws IOException {
        CreateTopicsRequestData request = new CreateTopicsRequestData().setTimeoutMs((int) LIMIT.toMillis());
        request.topics().add(topic);
        CreateTopicsResponseData.CreatableTopicResult result = ((CreateTopicsResponse)
                        send(new CreateTopicsRequest.Builder(request)))
                .data()
                .topics()
                .iterator()
                .next();
        if (result.errorCode() != Errors.TOPIC_ALREADY_EXISTS.code()) {
            refuseIf(new ApiError(result.errorCode(), result.errorMessage()));
        }
    }

    private static void refuseIf(ApiError error) throws IOException {
        if (error.is(Errors.REQUEST_TIMED_OUT)) {
            throw new InterruptedIOException("the controller did not confirm it in time");
        }
        if (error.error().name().endsWith("AUTHORIZATION_FAILED")) {
            throw new IOException("the controller does not take this node for one of the cluster's. "
                    + "List its principal in super.users there");
        }
        if (error.isFailure()) {
            throw new IOException("the controller answered " + error.error() + ": " + error.messageWithFallback());
        }
    }

    /** Sends a request that one of the node's own clients has made. A failure is a time-out, which clients retry. */
    public CompletableFuture<AbstractResponse> relay(AbstractRequest request) {
        AbstractRequest.Builder<AbstractRequest> same =
                new AbstractRequest.Builder<>(request.apiKey(), request.version()) {
                    @Override
                    public AbstractRequest build(short version) {
                        return request;
                    }
                };
        return ask(same)
                .thenCompose(first -> isFromFormerLeader(first)
                        ? findLeader().thenCompose(found -> ask(same))
                        : CompletableFuture.completedFuture(first))
                .handle((response, failure) -> failure == null && response.hasResponse()
                        ? response.responseBody()
                        : request.getErrorResponse(Errors.REQUEST_TIMED_OUT.exception()));
    }

    /** The quorum's own requests say it so, and Kafka's channel then goes on asking that node. */
    private static boolean isFromFormerLeader(ClientResponse response) {
        return response.hasResponse()
                && response.responseBody().errorCounts().containsKey(Errors.NOT_LEADER_OR_FOLLOWER);
    }

    /** Asks for nothing, in a request whose refusal makes the channel look for the active controller. */
    private CompletableFuture<ClientResponse> findLeader() {
        return ask(new ListPartitionReassignmentsRequest.Builder(new ListPartitionReassignmentsRequestData()
                .setTimeoutMs((int) LIMIT.toMillis())
                .setTopics(List.of())));
    }

    private CompletableFuture<ClientResponse> ask(AbstractRequest.Builder<?> request) {
        CompletableFuture<ClientResponse> answer = new CompletableFuture<>();
        try {
            channel()
                    .send(
                            request,
                            answer::complete,
                            () -> answer.completeExceptionally(new InterruptedIOException(
                                    "no controller answered in " + LIMIT.toSeconds() + " s")));
        } catch (IOException e) {
            answer.completeExceptionally(e);
        }
        return answer;
    }

    private AbstractResponse send(AbstractRequest.Builder<?> request) throws IOException {
        try {
            ClientResponse response = ask(request).get(2 * LIMIT.toSeconds(), SECONDS);
            if (!response.hasResponse()) {
                throw new IOException("the controller cannot be asked: "
                        + requireNonNullElse(response.authenticationException(), response.versionMismatch()));
            }
            return response.responseBody();
        } catch (ExecutionException e) {
            throw (IOException) requireNonNull(e.getCause());
        } catch (java.util.concurrent.TimeoutException e) {
            throw new InterruptedIOException("no controller answered in " + LIMIT.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    private synchronized ControllerChannel channel() throws IOException {
        if (closed) {
            throw new IOException("the broker core has stopped");
        }
        if (channel == null) {
            channel = clients.asNode(() -> opener.open(metrics, LIMIT));
        }
        return channel;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (channel != null) {
            Utils.closeQuietly(channel, "the link to the controller");
        }
        metrics.close();
    }
}
