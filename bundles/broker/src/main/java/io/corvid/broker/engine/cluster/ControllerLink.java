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
import kafka.server.KafkaConfig;
import kafka.server.SharedServer;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.requests.CreateTopicsRequest;
import org.apache.kafka.common.requests.CreateTopicsResponse;
import org.apache.kafka.common.requests.IncrementalAlterConfigsRequest;
import org.apache.kafka.common.requests.IncrementalAlterConfigsResponse;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.server.NodeToControllerChannelManagerImpl;
import org.apache.kafka.server.RaftControllerNodeProvider;
import org.apache.kafka.server.common.ControllerRequestCompletionHandler;
import org.jspecify.annotations.Nullable;

/** Sends the node's own changes straight to the active controller, with the credentials that the engine uses. */
public final class ControllerLink implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private final KafkaConfig config;
    private final SharedServer server;
    private final OwnClients clients;
    private final Metrics metrics = new Metrics();
    private @Nullable NodeToControllerChannelManagerImpl channel;
    private boolean closed;

    public ControllerLink(KafkaConfig config, SharedServer server, OwnClients clients) {
        this.config = config;
        this.server = server;
        this.clients = clients;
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
                .handle((response, failure) -> failure == null && response.hasResponse()
                        ? response.responseBody()
                        : request.getErrorResponse(Errors.REQUEST_TIMED_OUT.exception()));
    }

    private CompletableFuture<ClientResponse> ask(AbstractRequest.Builder<?> request) {
        CompletableFuture<ClientResponse> answer = new CompletableFuture<>();
        try {
            channel().sendRequest(request, new ControllerRequestCompletionHandler() {
                @Override
                public void onComplete(ClientResponse response) {
                    answer.complete(response);
                }

                @Override
                public void onTimeout() {
                    answer.completeExceptionally(
                            new InterruptedIOException("no controller answered in " + LIMIT.toSeconds() + " s"));
                }
            });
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

    private synchronized NodeToControllerChannelManagerImpl channel() throws IOException {
        if (closed) {
            throw new IOException("the broker core has stopped");
        }
        if (channel == null) {
            channel = clients.asNode(() -> {
                NodeToControllerChannelManagerImpl made = new NodeToControllerChannelManagerImpl(
                        RaftControllerNodeProvider.create(server.raftManager(), config),
                        Time.SYSTEM,
                        metrics,
                        config,
                        "corvid",
                        "corvid-",
                        LIMIT.toMillis());
                made.start();
                return made;
            });
        }
        return channel;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (channel != null) {
            Utils.closeQuietly(channel::shutdown, "the link to the controller");
        }
        metrics.close();
    }
}
