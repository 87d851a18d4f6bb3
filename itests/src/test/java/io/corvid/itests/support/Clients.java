package io.corvid.itests.support;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Makes Kafka's Java clients, with strings for keys and values. */
public record Clients(Map<String, Object> settings) {
    private static final AtomicInteger NAMES = new AtomicInteger();

    public static Clients plaintext(String servers) {
        return new Clients(Map.of("bootstrap.servers", servers));
    }

    public static Clients tls(String servers, Certificates own) {
        return plaintext(servers).with(own.settings()).with("security.protocol", "SSL");
    }

    public static Clients sasl(String servers, String mechanism, String user, String password) {
        String module = mechanism.equals("PLAIN") ? "plain.PlainLoginModule" : "scram.ScramLoginModule";
        String login = "org.apache.kafka.common.security.%s required username=\"%s\" password=\"%s\";";
        return plaintext(servers)
                .with("security.protocol", "SASL_PLAINTEXT")
                .with("sasl.mechanism", mechanism)
                .with("sasl.jaas.config", login.formatted(module, user, password));
    }

    public static String uniqueName() {
        return "test-" + NAMES.incrementAndGet();
    }

    public Clients with(String key, Object value) {
        return with(Map.of(key, value));
    }

    public Clients with(Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(settings);
        all.putAll(more);
        return new Clients(all);
    }

    public Path file() {
        return ServerProperties.write(settings, Project.scratch("client").resolve("client.properties"));
    }

    public Producer<String, String> producer() {
        return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    }

    public Consumer<String, String> consumer() {
        return new KafkaConsumer<>(
                with("auto.offset.reset", "earliest").with("fetch.max.wait.ms", 100).settings,
                new StringDeserializer(),
                new StringDeserializer());
    }

    /** Makes one call with an admin client, and waits for its result. */
    public <T> T admin(Function<Admin, KafkaFuture<T>> call) {
        try (Admin admin = Admin.create(settings)) {
            return Unchecked.get(() -> call.apply(admin).get());
        }
    }

    /** A new topic with one partition, ready to take records. */
    public String topic() {
        return topic(1, 1, Map.of());
    }

    public String topic(int partitions, int replicas, Map<String, String> configuration) {
        return create(new NewTopic(uniqueName(), partitions, (short) replicas).configs(configuration));
    }

    /** With one partition and the default number of replicas. */
    public String create(String name) {
        return create(new NewTopic(name, Optional.of(1), Optional.empty()));
    }

    private String create(NewTopic topic) {
        String name = topic.name();
        int partitions = topic.numPartitions();
        admin(admin -> admin.createTopics(List.of(topic)).all());
        Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, partitions)
                .boxed()
                .collect(toMap(partition -> new TopicPartition(name, partition), partition -> OffsetSpec.latest()));
        Poll.eventually()
                .ignoreExceptions()
                .until(() -> admin(admin -> admin.listOffsets(ends).all()) != null);
        return name;
    }

    public Set<String> topics() {
        return admin(admin -> admin.listTopics().names());
    }

    /** A topic's setting, be it the broker's default. */
    public String setting(String topic, String key) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return admin(admin -> admin.describeConfigs(List.of(resource)).all())
                .get(resource)
                .get(key)
                .value();
    }

    /** The sum of a topic's end offsets, or 0 if there is no such topic. */
    public long offsets(String topic, int partitions) {
        Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, partitions)
                .boxed()
                .collect(toMap(partition -> new TopicPartition(topic, partition), partition -> OffsetSpec.latest()));
        return topics().contains(topic)
                ? admin(admin -> admin.listOffsets(ends).all()).values().stream()
                        .mapToLong(end -> end.offset())
                        .sum()
                : 0;
    }

    /** Creates the ACLs, in this order. */
    public void grant(AclBinding... acls) {
        admin(admin -> admin.createAcls(List.of(acls)).all());
    }

    /** Sets a dynamic setting, or with null deletes it. */
    public void configure(ConfigResource.Type type, String name, String key, String value) {
        AlterConfigOp change = new AlterConfigOp(
                new ConfigEntry(key, value), value == null ? AlterConfigOp.OpType.DELETE : AlterConfigOp.OpType.SET);
        admin(admin -> admin.incrementalAlterConfigs(Map.of(new ConfigResource(type, name), List.of(change)))
                .all());
    }

    /** Changes a setting of node 1. */
    public void configureBroker(String key, String value) {
        configure(ConfigResource.Type.BROKER, "1", key, value);
    }

    public void send(String topic, List<String> values) {
        try (Producer<String, String> producer = producer()) {
            List<Future<RecordMetadata>> sends = values.stream()
                    .map(value -> producer.send(new ProducerRecord<>(topic, value)))
                    .toList();
            sends.forEach(send -> Unchecked.get(send::get));
        }
    }

    /** Adds about so many bytes to each partition. */
    public void fill(String topic, int partitions, int bytes) {
        String value = "x".repeat(50_000);
        try (Producer<String, String> producer = producer()) {
            IntStream.range(0, partitions * bytes / value.length())
                    .mapToObj(i -> producer.send(new ProducerRecord<>(topic, i % partitions, null, value)))
                    .toList()
                    .forEach(send -> Unchecked.get(send::get));
        }
    }

    /** Each value in a transaction of its own, which is aborted if the value is "aborted". */
    public void sendInTransactions(String topic, List<String> values) {
        try (Producer<String, String> producer = with("transactional.id", topic).producer()) {
            producer.initTransactions();
            for (String value : values) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(topic, value));
                producer.flush();
                if (value.equals("aborted")) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                }
            }
        }
    }

    /** Every record that the topic holds now. */
    public List<ConsumerRecord<String, String>> records(String topic) {
        try (Consumer<String, String> consumer = consumer()) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
            if (partitions.isEmpty()) {
                return List.of();
            }
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            Poll.eventually().pollInterval(Duration.ofMillis(1)).until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
                return partitions.stream().allMatch(partition -> consumer.position(partition) >= ends.get(partition));
            });
            return records;
        }
    }

    public List<String> values(String topic) {
        return records(topic).stream().map(ConsumerRecord::value).toList();
    }

    /** Checks that a record can be written to a new topic and read back. */
    public void assertServed() {
        String topic = topic();
        send(topic, List.of("hello"));
        assertThat(values(topic)).containsExactly("hello");
    }

    /** Distinct values that compress well. */
    public static List<String> numbered(int count, int length) {
        return IntStream.range(0, count)
                .mapToObj(number -> number + ":" + "x".repeat(length))
                .toList();
    }
}
