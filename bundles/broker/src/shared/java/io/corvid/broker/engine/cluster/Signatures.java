package io.corvid.broker.engine.cluster;

import static java.util.stream.Collectors.toCollection;

import io.corvid.broker.engine.Release;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.metadata.BrokerRegistration;
import org.apache.kafka.metadata.ControllerRegistration;

/**
 * Tells Corvid's nodes from stock Kafka's. Each start of a node registers a new incarnation, and one of Corvid's then
 * repeats it in the cluster-wide setting {@code corvid.node.ID}, as {@code 1 INCARNATION}. The 1 is the version of this
 * format. A core that enforces no record policies adds {@code unscreened}.
 */
public final class Signatures {
    private static final String FORMAT = "1 ";
    private static final String UNSCREENED = " unscreened";

    private Signatures() {}

    static String key(int node) {
        return InternalSettings.PREFIX + "node." + node;
    }

    /** What this node should have stored. */
    static Optional<String> own(MetadataImage image, int node) {
        return due(image, node).map(signature -> signature + (Release.SCREENS_RECORDS ? "" : UNSCREENED));
    }

    /** Nothing for a node that has never run. Controllers register only from metadata version 3.7 on. */
    private static Optional<String> due(MetadataImage image, int node) {
        BrokerRegistration broker = image.cluster().brokers().get(node);
        ControllerRegistration controller = image.cluster().controllers().get(node);
        if (broker != null) {
            // One that migrates knows itself by its incarnation in ZooKeeper, so any signature must do.
            return Optional.of(Release.isInZooKeeperMode(broker) ? FORMAT : FORMAT + broker.incarnationId());
        } else if (controller != null) {
            return Optional.of(FORMAT + controller.incarnationId());
        }
        return Release.metadataVersion(image)
                .filter(version -> !version.isControllerRegistrationSupported())
                .map(old -> FORMAT + "unregistered");
    }

    /** The incarnation that a broker has last signed for, or else zero. */
    public static Uuid signed(Map<String, String> settings, int broker) {
        String[] words = settings.getOrDefault(key(broker), "").split(" ", -1);
        return words.length > 1
                        && words[1].length() == Uuid.ZERO_UUID.toString().length()
                ? Uuid.fromString(words[1])
                : Uuid.ZERO_UUID;
    }

    static Set<Integer> missing(MetadataImage image, Set<Integer> nodes) {
        Map<String, String> settings = InternalSettings.in(image);
        return nodes.stream()
                .filter(node -> due(image, node)
                        .filter(due -> !settings.getOrDefault(key(node), "").startsWith(due))
                        .isPresent())
                .collect(toCollection(TreeSet::new));
    }

    static Set<Integer> unscreened(MetadataImage image, Set<Integer> nodes) {
        Map<String, String> settings = InternalSettings.in(image);
        return nodes.stream()
                .filter(node -> settings.getOrDefault(key(node), "").endsWith(UNSCREENED))
                .collect(toCollection(TreeSet::new));
    }
}
