package io.corvid.broker.engine.cluster;

import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AlterConfigsRequest;
import org.apache.kafka.common.requests.IncrementalAlterConfigsRequest;

/** Reads which broker settings a request sets. */
public final class BrokerSettings {
    private static final byte BROKER = ConfigResource.Type.BROKER.id();

    private BrokerSettings() {}

    public static Stream<String> namedIn(AbstractRequest request) {
        if (request instanceof IncrementalAlterConfigsRequest change) {
            return change.data().resources().stream()
                    .filter(resource -> resource.resourceType() == BROKER)
                    .flatMap(resource -> resource.configs().stream().map(setting -> setting.name()));
        }
        if (request instanceof AlterConfigsRequest change) {
            return change.data().resources().stream()
                    .filter(resource -> resource.resourceType() == BROKER)
                    .flatMap(resource -> resource.configs().stream().map(setting -> setting.name()));
        }
        return Stream.empty();
    }
}
