package io.corvid.broker.engine;

import io.corvid.broker.engine.access.ChainAuthorizer;
import io.corvid.broker.engine.cluster.ControllerLink;
import io.corvid.broker.engine.cluster.ControllerProxy;
import io.corvid.broker.engine.policy.Screening;
import java.util.Map;
import java.util.function.BiConsumer;
import kafka.network.RequestChannel;
import kafka.network.RequestChannel.Request;
import kafka.network.RequestChannel.Response;
import kafka.server.ApiRequestHandler;
import kafka.server.BrokerServer;
import kafka.server.ControllerApis;
import kafka.server.KafkaApis;
import org.apache.kafka.common.network.Send;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.server.common.RequestLocal;
import scala.Function1;
import scala.Option;
import scala.runtime.BoxedUnit;

/**
 * Every request and every reply of one role passes here. Kafka's handlers answer to the channel that they were built
 * with, so this is a second set of handlers, built from the first one's parts, on a channel of ours.
 */
final class RequestPath extends RequestChannel implements ApiRequestHandler, AutoCloseable {
    private final RequestChannel kafkaChannel;
    private final Checkpoint checkpoint;
    private final ApiRequestHandler apis;
    private final BiConsumer<Request, RequestLocal> checked;
    private final Runnable closeApis;

    RequestPath(
            RequestChannel kafkaChannel,
            RecordChecks checks,
            KafkaApis original,
            BrokerServer broker,
            ControllerLink controller) {
        super(1, Time.SYSTEM, kafkaChannel.metrics());
        this.kafkaChannel = kafkaChannel;
        ChainAuthorizer authorizer =
                (ChainAuthorizer) original.authorizerPlugin().get().get();
        checkpoint = new Checkpoint(
                checks.oversight(),
                this,
                kafkaChannel,
                checks.ofBroker(new Screening.Broker(original.metadataCache()::getTopicName, authorizer::mayWrite)),
                checks);
        KafkaApis copy = new KafkaApis(
                this,
                Release.forwarding(original.forwardingManager(), checks.oversight(), controller),
                original.replicaManager(),
                original.groupCoordinator(),
                original.txnCoordinator(),
                original.shareCoordinator(),
                original.autoTopicCreationManager(),
                original.brokerId(),
                original.config(),
                original.configRepository(),
                original.metadataCache(),
                original.metrics(),
                original.authorizerPlugin(),
                original.quotas(),
                original.fetchManager(),
                original.sharePartitionManager(),
                broker.brokerTopicStats(),
                original.clusterId(),
                Time.SYSTEM,
                original.tokenManager(),
                original.apiVersionManager(),
                original.clientMetricsManager(),
                original.groupConfigManager());
        apis = copy;
        checked = (request, local) -> checkpoint.pass(request, () -> copy.handle(request, local));
        closeApis = copy::close;
    }

    RequestPath(RequestChannel kafkaChannel, RecordChecks checks, ControllerApis original) {
        super(1, Time.SYSTEM, kafkaChannel.metrics());
        this.kafkaChannel = kafkaChannel;
        checkpoint = new Checkpoint(
                checks.oversight(), this, kafkaChannel, Role.ofController(original.controller()::isActive), checks);
        ControllerApis copy =
                new ControllerApis(
                        this,
                        original.authorizerPlugin(),
                        original.quotas(),
                        original.time(),
                        ControllerProxy.of(original.controller()),
                        original.raftManager(),
                        original.config(),
                        original.clusterId(),
                        original.registrationsPublisher(),
                        original.apiVersionManager(),
                        original.metadataCache()) {
                    /** Kafka calls this again with the request that it finds in an envelope. */
                    @Override
                    public void handle(Request request, RequestLocal local) {
                        checkpoint.pass(request, () -> super.handle(request, local));
                    }

                    @Override
                    public String loggerName() {
                        return ControllerApis.class.getName();
                    }
                };
        apis = copy;
        checked = copy::handle;
        closeApis = copy::close;
    }

    @Override
    public void handle(Request request, RequestLocal local) {
        checked.accept(request, local);
    }

    /** For an event loop. False, with nothing done, if the request would have to wait. */
    boolean handleAtOnce(Request request) {
        return checkpoint.passAtOnce(request, () -> apis.handle(request, RequestLocal.noCaching()));
    }

    @Override
    public void tryCompleteActions() {
        apis.tryCompleteActions();
    }

    @Override
    public void sendResponse(Request request, AbstractResponse response, Option<Function1<Send, BoxedUnit>> onSent) {
        checkpoint.answer(request, response, () -> super.sendResponse(request, response, onSent));
    }

    @Override
    public void sendNoOpResponse(Request request) {
        checkpoint.unanswered(request, Map.of(), true);
        super.sendNoOpResponse(request);
    }

    @Override
    public void closeConnection(Request request, Map<Errors, Integer> errors) {
        checkpoint.unanswered(request, errors, false);
        super.closeConnection(request, errors);
    }

    /** Replies, no-ops, closes and both throttle signals all end here, on any thread. */
    @Override
    public void sendResponse(Response response) {
        if (response.request() instanceof NettyRequest own) {
            super.sendResponse(response); // Only stamps the times: this channel has no processors.
            own.deliver(response);
        } else {
            kafkaChannel.sendResponse(response);
        }
    }

    @Override
    public void close() {
        checkpoint.close();
        closeApis.run();
    }
}
