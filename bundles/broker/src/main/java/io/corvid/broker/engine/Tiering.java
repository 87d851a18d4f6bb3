package io.corvid.broker.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.server.log.remote.storage.RemoteLogManagerConfig.REMOTE_LOG_METADATA_MANAGER_LISTENER_NAME_PROP;
import static org.apache.kafka.server.log.remote.storage.RemoteLogManagerConfig.REMOTE_LOG_STORAGE_SYSTEM_ENABLE_PROP;
import static org.apache.kafka.server.log.remote.storage.RemoteLogManagerConfig.REMOTE_STORAGE_MANAGER_CLASS_NAME_PROP;

import io.corvid.broker.engine.cluster.OwnClients;
import io.corvid.broker.engine.tiered.BrokerTiers;
import io.corvid.broker.engine.tiered.StorageServices;
import io.corvid.credentials.PrivateFiles;
import io.corvid.kafka.tiered.DelegatingStorageManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafka.server.BrokerServer;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.server.log.remote.storage.RemoteLogManagerConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives the engine all the settings that its tiered storage needs, where a bundle is to serve that. */
public final class Tiering {
    private static final Logger LOG = LoggerFactory.getLogger(Tiering.class);
    private static final String METADATA = "remote.log.metadata.";
    private static final String CLIENTS = METADATA + "common.client.";
    private static final int ADMIN_LIMIT_MILLIS = 5000;

    private final boolean on;
    private final StorageServices storage;
    private final Path mark;
    private volatile @Nullable Boolean marked;

    public Tiering(boolean on, StorageServices storage, Path dataDirectory) {
        this.on = on;
        this.storage = storage;
        mark = dataDirectory.resolve("tiered/in-use");
    }

    boolean isOn() {
        return on;
    }

    Map<String, String> complete(Map<String, String> given) throws StartRefused {
        if (!on) {
            return given;
        }
        for (String key : List.of(REMOTE_STORAGE_MANAGER_CLASS_NAME_PROP, "remote.log.storage.manager.class.path")) {
            if (!given.getOrDefault(key, "").isEmpty()) {
                throw new StartRefused(key + " and the feature s3-tiered each say where old segments go. Keep one: "
                        + "neither can read what the other has stored.");
            }
        }
        Map<String, String> settings = new HashMap<>(given);
        settings.put(REMOTE_LOG_STORAGE_SYSTEM_ENABLE_PROP, "true");
        settings.put(REMOTE_STORAGE_MANAGER_CLASS_NAME_PROP, DelegatingStorageManager.class.getName());
        // One fetch may queue fifty reads, and they stay queued when it expires. Kafka's hundred places are full at the
        // first slow second, and it then answers UNKNOWN_SERVER_ERROR and logs each read.
        settings.putIfAbsent("remote.log.reader.max.pending.tasks", "100000");
        settings.putIfAbsent(
                REMOTE_LOG_METADATA_MANAGER_LISTENER_NAME_PROP,
                given.getOrDefault(
                        "inter.broker.listener.name",
                        given.getOrDefault("security.inter.broker.protocol", "PLAINTEXT")));
        return settings;
    }

    /** Adds to the settings under this prefix, if they are for one of the two plugins. */
    Map<String, Object> forPlugin(KafkaConfig config, String prefix, Map<String, Object> given) {
        RemoteLogManagerConfig remote = config.remoteLogManagerConfig();
        if (on && prefix.equals(remote.remoteStorageManagerPrefix())) {
            return Map.of(DelegatingStorageManager.SOURCE, storage);
        }
        if (!on || !prefix.equals(remote.remoteLogMetadataManagerPrefix())) {
            return given;
        }
        Map<String, Object> settings = new HashMap<>();
        String factor = METADATA + "topic.replication.factor";
        short replicas = (Short) ConfigDef.parseType(
                factor,
                given.getOrDefault(factor, config.getShort("offsets.topic.replication.factor")),
                ConfigDef.Type.SHORT);
        settings.put(factor, replicas);
        settings.put(METADATA + "topic.min.isr", (short) (replicas > 2 ? 2 : 1));
        // Kafka ends the process after two minutes without enough brokers for that topic.
        settings.put(METADATA + "initialization.retry.max.timeout.ms", Long.MAX_VALUE);
        settings.put(METADATA + "initialization.retry.interval.ms", 500);
        // A broker that stops soon after its start waits for this client's call, which nobody is left to answer.
        settings.put(METADATA + "admin.request.timeout.ms", ADMIN_LIMIT_MILLIS);
        settings.put(METADATA + "admin.default.api.timeout.ms", ADMIN_LIMIT_MILLIS);
        // Meanwhile it would start over, and log that, thousands of times a second.
        settings.put(METADATA + "admin.metadata.recovery.strategy", "none");
        ListenerName listener = config.interBrokerListenerName();
        if (ListenerName.normalised(remote.remoteLogMetadataManagerListenerName())
                .equals(listener)) {
            OwnClients.interBroker(config, config.valuesWithPrefixOverride(listener.configPrefix()), "")
                    .forEach((key, value) -> settings.put(CLIENTS + key, value));
            settings.remove(CLIENTS + "bootstrap.servers");
        }
        settings.putAll(given);
        return settings;
    }

    /** Kafka halts the process when it opens a tiered log with tiered storage off. */
    void check(KafkaConfig config) throws StartRefused {
        if (!config.remoteLogManagerConfig().isRemoteStorageSystemEnabled() && Files.exists(mark)) {
            throw new StartRefused("This broker has topics with remote.storage.enable=true, and so needs the feature "
                    + "s3-tiered. To do without it, first delete those topics or turn their tiering off. If that is "
                    + "done, delete " + mark + ".");
        }
    }

    /** Leaves the mark for the next start's {@link #check}. */
    void note(BrokerServer broker) {
        if (!on) {
            return;
        }
        boolean inUse = BrokerTiers.tieredLogs(broker).findAny().isPresent();
        try {
            if (!Boolean.valueOf(inUse).equals(marked)) {
                if (inUse) {
                    PrivateFiles.write(mark, "1\n".getBytes(UTF_8));
                } else {
                    Files.deleteIfExists(mark);
                }
                marked = inUse;
            }
        } catch (IOException e) {
            LOG.warn("{} cannot be changed: {}", mark, e.toString());
        }
    }
}
