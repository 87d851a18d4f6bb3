package io.corvid.broker.engine;

import io.corvid.credentials.guards.Guards;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResourceResult;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResult;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.DescribeConfigsResponse;

/** Answers a mirror's question for the cluster's {@link Guards}, once Kafka has found that it may ask. */
final class GuardsView {
    private GuardsView() {}

    static void fillIn(DescribeConfigsResponse response, Supplier<Guards> guards) {
        find(response, ConfigResource.Type.BROKER, "", Errors.NONE)
                .flatMap(permitted ->
                        find(response, ConfigResource.Type.TOPIC, Guards.TOPIC, Errors.UNKNOWN_TOPIC_OR_PARTITION))
                .ifPresent(result -> result.setErrorCode(Errors.NONE.code())
                        .setErrorMessage(null)
                        .setConfigs(entries(guards.get())));
    }

    private static Optional<DescribeConfigsResult> find(
            DescribeConfigsResponse response, ConfigResource.Type type, String name, Errors error) {
        return response.data().results().stream()
                .filter(result -> result.resourceType() == type.id()
                        && result.resourceName().equals(name)
                        && result.errorCode() == error.code())
                .findFirst();
    }

    private static List<DescribeConfigsResourceResult> entries(Guards guards) {
        return guards.settings().entrySet().stream()
                .map(setting -> new DescribeConfigsResourceResult()
                        .setName(setting.getKey())
                        .setValue(setting.getValue())
                        .setReadOnly(true)
                        .setConfigSource(DescribeConfigsResponse.ConfigSource.DYNAMIC_DEFAULT_BROKER_CONFIG.id()))
                .toList();
    }
}
