package io.corvid.broker.engine;

import io.corvid.broker.engine.cluster.InternalSettings;
import java.util.Map;
import kafka.network.RequestChannel;
import kafka.network.RequestChannel.Request;
import kafka.network.RequestChannel.Response;
import kafka.server.AutoTopicCreationManager;
import kafka.server.BrokerTopicStats;
import kafka.server.ControllerApis;
import kafka.server.KafkaApis;
import kafka.server.MetadataSupport;
import kafka.server.RequestLocal;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.AlterConfigsRequestData;
import org.apache.kafka.common.network.Send;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.AlterConfigsRequest;
import org.apache.kafka.common.utils.Time;
import scala.Function1;
import scala.Option;
import scala.runtime.BoxedUnit;

/**
 * Every request and every reply of one role passes here. Kafka's handlers answer to the channel that they were built
 * with, so it builds a second set from the first one's parts, which takes the first one's place.
 */
final class OldPath extends RequestChannel {
    private final RequestChannel kafkaChannel;
    private final Oversight oversight;
    private final Checkpoint checkpoint;

    OldPath(RequestChannel kafkaChannel, Oversight oversight, Role role) {
        super(1, "Corvid", Time.SYSTEM, kafkaChannel.metrics());
        this.kafkaChannel = kafkaChannel;
        this.oversight = oversight;
        checkpoint = new Checkpoint(oversight, this, kafkaChannel, role, Additions.NONE);
    }

    KafkaApis handlers(
            KafkaApis original,
            MetadataSupport support,
            AutoTopicCreationManager creation,
            BrokerTopicStats statistics) {
        return new KafkaApis(
                this,
                support,
                original.replicaManager(),
                original.groupCoordinator(),
                original.txnCoordinator(),
                creation,
                original.brokerId(),
                original.config(),
                original.configRepository(),
                original.metadataCache(),
                original.metrics(),
                original.authorizer(),
                original.quotas(),
                original.fetchManager(),
                statistics,
                original.clusterId(),
                Time.SYSTEM,
                original.tokenManager(),
                original.apiVersionManager(),
                original.clientMetricsManager()) {
            /** Kafka calls this again with the request that it finds in an envelope. */
            @Override
            public void handle(Request request, RequestLocal local) {
                checkpoint.pass(
                        request,
                        () -> super.handle(support.canForward() ? request : sparingOurSettings(request), local));
            }

            @Override
            public void close() {
                checkpoint.close();
                super.close();
                original.close();
            }

            @Override
            public String loggerName() {
                return KafkaApis.class.getName();
            }
        };
    }

    ControllerApis handlers(ControllerApis original) {
        return new ControllerApis(
                this,
                original.authorizer(),
                original.quotas(),
                original.time(),
                original.controller(),
                original.raftManager(),
                original.config(),
                original.clusterId(),
                original.registrationsPublisher(),
                original.apiVersionManager(),
                original.metadataCache()) {
            @Override
            public void handle(Request request, RequestLocal local) {
                checkpoint.pass(request, () -> super.handle(sparingOurSettings(request), local));
            }

            @Override
            public void close() {
                checkpoint.close();
                super.close();
                original.close();
            }

            @Override
            public String loggerName() {
                return ControllerApis.class.getName();
            }
        };
    }

    /** The legacy AlterConfigs deletes every key that it omits, so Corvid's own are added to it. */
    private Request sparingOurSettings(Request request) {
        if (Checkpoint.body(request) instanceof AlterConfigsRequest legacy) {
            legacy.data().resources().stream()
                    .filter(resource -> resource.resourceType() == ConfigResource.Type.BROKER.id()
                            && resource.resourceName().isEmpty())
                    .forEach(resource -> oversight
                            .auditor()
                            .present()
                            .settings(InternalSettings.CLUSTER_WIDE)
                            .forEach((key, value) -> {
                                if (key.startsWith(InternalSettings.PREFIX)
                                        && resource.configs().find(key) == null) {
                                    resource.configs()
                                            .add(new AlterConfigsRequestData.AlterableConfig()
                                                    .setName(key)
                                                    .setValue(value));
                                }
                            }));
        }
        return request;
    }

    @Override
    public void sendResponse(Request request, AbstractResponse response, Option<Function1<Send, BoxedUnit>> onSent) {
        checkpoint.answer(request, response, () -> kafkaChannel.sendResponse(request, response, onSent));
    }

    @Override
    public void sendNoOpResponse(Request request) {
        checkpoint.unanswered(request, Map.of(), true);
        kafkaChannel.sendNoOpResponse(request);
    }

    @Override
    public void closeConnection(Request request, Map<Errors, Integer> errors) {
        checkpoint.unanswered(request, errors, false);
        kafkaChannel.closeConnection(request, errors);
    }

    /** The throttle signals come this way. */
    @Override
    public void sendResponse(Response response) {
        kafkaChannel.sendResponse(response);
    }
}
