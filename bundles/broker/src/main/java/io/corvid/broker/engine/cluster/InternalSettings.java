package io.corvid.broker.engine.cluster;

import java.util.Map;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.AlterConfigsRequestData.AlterableConfig;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AlterConfigsRequest;
import org.apache.kafka.common.requests.IncrementalAlterConfigsRequest;
import org.apache.kafka.image.MetadataImage;

/** Corvid's own keys among the cluster-wide broker settings, and how they are kept from clients. */
public final class InternalSettings {
    public static final String PREFIX = "corvid.";

    static final ConfigResource CLUSTER_WIDE = new ConfigResource(ConfigResource.Type.BROKER, "");

    private static final byte BROKER = ConfigResource.Type.BROKER.id();

    private InternalSettings() {}

    static Map<String, String> in(MetadataImage image) {
        return image.configs().configMapForResource(CLUSTER_WIDE);
    }

    public static boolean areChangedBy(AbstractRequest request) {
        if (request instanceof IncrementalAlterConfigsRequest change) {
            return change.data().resources().stream()
                    .filter(resource -> resource.resourceType() == BROKER)
                    .anyMatch(resource -> resource.configs().stream()
                            .anyMatch(setting -> setting.name().startsWith(PREFIX)));
        }
        return request instanceof AlterConfigsRequest change
                && change.data().resources().stream()
                        .filter(resource -> resource.resourceType() == BROKER)
                        .anyMatch(resource -> resource.configs().stream()
                                .anyMatch(setting -> setting.name().startsWith(PREFIX)));
    }

    /** The legacy request deletes every key that it omits, so ours are added to it. */
    public static void keepIn(AlterConfigsRequest request, MetadataImage image) {
        request.data().resources().stream()
                .filter(resource -> resource.resourceType() == BROKER
                        && resource.resourceName().isEmpty())
                .forEach(resource -> in(image).forEach((key, value) -> {
                    if (key.startsWith(PREFIX) && resource.configs().find(key) == null) {
                        resource.configs()
                                .add(new AlterableConfig().setName(key).setValue(value));
                    }
                }));
    }
}
