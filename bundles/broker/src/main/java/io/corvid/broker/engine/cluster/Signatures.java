package io.corvid.broker.engine.cluster;

import org.apache.kafka.metadata.ControllerRegistration;

import org.apache.kafka.metadata.BrokerRegistration;
import java.util.Map;
import org.apache.kafka.image.MetadataImage;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import static java.util.stream.Collectors.toCollection;

/**
 * Tells Corvid's nodes from stock Kafka's. Each start of a node registers a new incarnation, and one of Corvid's then
 * repeats it in the cluster-wide setting {@code corvid.node.ID}, as {@code 1 INCARNATION}. The 1 is the version of this
 * format.
 */
final class Signatures {
    private static final String FORMAT = "1 ";

    private Signatures() {}

    static String key(int node) {
        return InternalSettings.PREFIX + "node." + node;
    }

    /** Nothing for a node that has never run. Controllers register only from metadata version 3.7 on. */
    static Optional<String> due(MetadataImage image, int node) {
        BrokerRegistration broker = image.cluster().brokers().get(node);
        ControllerRegistration controller = image.cluster().controllers().get(node);
        if (broker != null) {
            return Optional.of(FORMAT + broker.incarnationId());
        } else if (controller != null) {
            return Optional.of(FORMAT + controller.incarnationId());
        }
        return image.features().metadataVersion().filter(version -> !version.isControllerRegistrationSupported()).map(old -> FORMAT + "unregistered");
    }

    static Set<Integer> missing(MetadataImage image, Set<Integer> nodes) {
        Map<String, String> settings = InternalSettings.in(image);
        return nodes.stream()
                .filter(node -> due(image, node).filter(due -> !due.equals(settings.get(key(node)))).isPresent())
                .collect(toCollection(TreeSet::new));
    }
}
