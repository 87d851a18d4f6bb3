package io.corvid.broker.engine.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asJavaCollection;
import static scala.jdk.javaapi.OptionConverters.toJava;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import kafka.security.authorizer.AclAuthorizer;
import kafka.server.KafkaServer;
import kafka.server.metadata.ZkMetadataCache;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.utils.KafkaThread;
import org.apache.kafka.image.AclsImage;
import org.apache.kafka.image.ClusterImage;
import org.apache.kafka.image.ConfigurationImage;
import org.apache.kafka.image.ConfigurationsImage;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.metadata.BrokerRegistration;
import org.apache.kafka.metadata.authorizer.StandardAcl;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives the feed what a KRaft node's metadata would: the brokers, the cluster-wide settings and the ACLs. */
public final class ZooKeeperImage implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ZooKeeperImage.class);
    private static final Duration LOOK = Duration.ofMillis(250);

    /** A broker may restart between two looks. */
    private static final Duration BROKERS_AT_LEAST = Duration.ofSeconds(10);

    private final MetadataFeed feed;
    private final KafkaServer server;
    private final Semaphore aclChanges = new Semaphore(0);
    private final Thread thread = KafkaThread.daemon("corvid-zookeeper-image", this::run);

    /** Kafka's own authorizer keeps the ACLs in ZooKeeper and follows them there. Nothing asks it for a decision. */
    private final AclAuthorizer keeper = new AclAuthorizer() {
        @Override
        public void updateCache(ResourcePattern resource, AclAuthorizer.VersionedAcls rules) {
            super.updateCache(resource, rules);
            aclChanges.release();
        }
    };

    private ConfigurationsImage settings = ConfigurationsImage.EMPTY;
    private ClusterImage brokers = ClusterImage.EMPTY;
    private AclsImage acls = AclsImage.EMPTY;
    private Set<Integer> alive = Set.of();
    private Instant surveyed = Instant.MIN;

    public ZooKeeperImage(MetadataFeed feed, KafkaServer server) {
        this.feed = feed;
        this.server = server;
    }

    /** Returns, with what keeps the ACLs, once the feed has them. */
    public AclAuthorizer follow() {
        keeper.configure(server.config().originals());
        loadAcls();
        thread.start();
        return keeper;
    }

    public synchronized void setClusterWide(Properties values) {
        Map<String, String> all = values.stringPropertyNames().stream().collect(toMap(key -> key, values::getProperty));
        settings = new ConfigurationsImage(
                Map.of(InternalSettings.CLUSTER_WIDE, new ConfigurationImage(InternalSettings.CLUSTER_WIDE, all)));
        publish();
    }

    private void run() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                if (aclChanges.tryAcquire(LOOK.toMillis(), MILLISECONDS)) {
                    loadAcls();
                }
                surveyBrokers();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void loadAcls() {
        aclChanges.drainPermits();
        Map<Uuid, StandardAcl> rules = new HashMap<>();
        keeper.acls(AclBindingFilter.ANY)
                .forEach(rule -> rules.put(new Uuid(1, rules.size()), StandardAcl.fromAclBinding(rule)));
        synchronized (this) {
            acls = new AclsImage(rules);
            publish();
        }
    }

    /** A broker that is down is known by its replicas alone, and is taken to be what it last said. */
    private void surveyBrokers() {
        ZkMetadataCache cache = server.metadataCache();
        Set<Integer> now = asJavaCollection(cache.getAliveBrokers()).stream()
                .map(broker -> broker.id)
                .collect(toSet());
        if (now.equals(alive) && Instant.now().isBefore(surveyed.plus(BROKERS_AT_LEAST))) {
            return;
        }
        alive = now;
        surveyed = Instant.now();
        Map<Integer, Uuid> incarnations = new HashMap<>();
        Stream.concat(now.stream(), holders(cache))
                .distinct()
                .forEach(id -> incarnations.put(id, Signatures.signed(InternalSettings.in(feed.image()), id)));
        try {
            asJava(server.zkClient().getAllBrokerAndEpochsInCluster())
                    .forEach((broker, epoch) -> incarnations.put(broker.id(), new Uuid(0, (long) epoch)));
        } catch (Exception e) { // Scala declares none of ZooKeeper's.
            LOG.debug("ZooKeeper did not list the brokers", e);
            return;
        }
        synchronized (this) {
            brokers = new ClusterImage(
                    incarnations.entrySet().stream()
                            .collect(toMap(
                                    Map.Entry::getKey,
                                    each -> new BrokerRegistration.Builder()
                                            .setId(each.getKey())
                                            .setIncarnationId(each.getValue())
                                            .setListeners(List.of())
                                            .setSupportedFeatures(Map.of())
                                            .setRack(Optional.empty())
                                            .setFenced(!now.contains(each.getKey()))
                                            .build())),
                    Map.of());
            publish();
        }
    }

    private static Stream<Integer> holders(ZkMetadataCache cache) {
        return asJava(cache.getAllTopics()).stream()
                .flatMap(topic -> asJava(cache.getTopicPartitions(topic)).stream())
                .flatMap(partition -> toJava(cache.getPartitionInfo(partition.topic(), partition.partition())).stream())
                .flatMap(partition -> partition.replicas().stream());
    }

    private void publish() {
        MetadataImage none = MetadataImage.EMPTY;
        feed.publish(new MetadataImage(
                none.provenance(),
                none.features(),
                brokers,
                none.topics(),
                settings,
                none.clientQuotas(),
                none.producerIds(),
                acls,
                none.scram(),
                none.delegationTokens()));
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
