package io.corvid.audit.topic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.corvid.api.audit.AuditEvent;
import io.corvid.api.audit.AuditProvider;
import io.corvid.api.cluster.ClusterAccess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Writes each event to the topic {@code __corvid_audit}, as a CloudEvent in structured mode. */
@Component(configurationPid = "corvid.audit.topic", property = AuditProvider.NAME + "=audit-topic", immediate = true)
@Designate(ocd = TopicProvider.Config.class)
public final class TopicProvider implements AuditProvider {
    private static final String TOPIC = ClusterAccess.INTERNAL_TOPICS + "audit";
    private static final int LARGEST_EVENT = 4 << 20;
    private static final int SEND_MILLIS = 30_000;

    /** The provider's settings. */
    @ObjectClassDefinition(
            name = "Audit to a topic",
            description = "For the [provider](audit.md#providers) `audit-topic`.")
    public @interface Config {
        @AttributeDefinition(description = "How long the topic keeps events; -1 for ever.", min = "-1")
        long corvid_audit_topic_retention_ms() default 365L * 24 * 60 * 60 * 1000;
    }

    private final ClusterAccess cluster;
    private final Map<String, String> topicSettings;
    private @Nullable Producer<byte[], byte[]> producer;
    private boolean stopped;

    @Activate
    public TopicProvider(Config config, @Reference ClusterAccess cluster) {
        this.cluster = cluster;
        topicSettings = Map.of(
                "retention.ms",
                Long.toString(config.corvid_audit_topic_retention_ms()),
                "retention.bytes",
                "-1",
                "cleanup.policy",
                "delete",
                "max.message.bytes",
                Integer.toString(LARGEST_EVENT));
    }

    @Override
    public void store(List<AuditEvent> batch) throws IOException {
        try {
            Producer<byte[], byte[]> connected = connected();
            List<Future<RecordMetadata>> sends = new ArrayList<>();
            for (AuditEvent event : batch) {
                ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                        TOPIC, event.id().getBytes(UTF_8), event.toJson().getBytes(UTF_8));
                record.headers().add("content-type", "application/cloudevents+json".getBytes(UTF_8));
                Future<RecordMetadata> send = connected.send(record);
                sends.add(send);
                if (send.isDone()) {
                    send.get(); // Without metadata, each further send would wait as long again.
                }
            }
            for (Future<RecordMetadata> send : sends) {
                send.get();
            }
        } catch (ExecutionException | KafkaException e) {
            disconnect();
            throw new IOException(
                    "the topic " + TOPIC + " cannot be written: " + requireNonNullElse(e.getCause(), e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    /** A new producer after each failure also takes up new certificates, and makes the topic again if it has gone. */
    private synchronized Producer<byte[], byte[]> connected() throws IOException {
        if (stopped) {
            throw new IOException("it has stopped");
        }
        if (producer == null) {
            cluster.ensureTopic(TOPIC, topicSettings);
            producer = cluster.connect(connection -> {
                Map<String, Object> settings = new HashMap<>(connection);
                settings.put("client.id", "corvid-audit");
                settings.put("acks", "all");
                settings.put("max.request.size", LARGEST_EVENT);
                settings.put("max.block.ms", SEND_MILLIS / 3);
                settings.put("request.timeout.ms", SEND_MILLIS / 2);
                settings.put("delivery.timeout.ms", SEND_MILLIS);
                settings.put("enable.metrics.push", false);
                return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
            });
        }
        return producer;
    }

    private synchronized void disconnect() {
        if (producer != null) {
            Producer<byte[], byte[]> closing = producer;
            producer = null;
            closing.close(Duration.ZERO);
        }
    }

    @Deactivate
    synchronized void stop() {
        stopped = true;
        disconnect();
    }
}
