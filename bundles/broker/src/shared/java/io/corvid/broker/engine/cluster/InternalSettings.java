package io.corvid.broker.engine.cluster;

import java.util.Map;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.image.MetadataImage;

/** Corvid's own keys among the cluster-wide broker settings, and how they are kept from clients. */
public final class InternalSettings {
    public static final String PREFIX = "corvid.";

    public static final ConfigResource CLUSTER_WIDE = new ConfigResource(ConfigResource.Type.BROKER, "");

    private InternalSettings() {}

    public static Map<String, String> in(MetadataImage image) {
        return image.configs().configMapForResource(CLUSTER_WIDE);
    }

    public static boolean areChangedBy(AbstractRequest request) {
        return BrokerSettings.namedIn(request).anyMatch(key -> key.startsWith(PREFIX));
    }
}
