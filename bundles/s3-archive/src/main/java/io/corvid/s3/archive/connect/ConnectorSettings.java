package io.corvid.s3.archive.connect;

import io.corvid.s3.Bucket;
import io.corvid.s3.Buckets;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Parallel;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.errors.ConnectException;

/** What both connectors are given. They get nothing from a node: neither its bucket nor its credentials. */
record ConnectorSettings(Map<String, String> values) {
    static final String ARCHIVE = "archive.name";
    static final String VERSION = "1";

    private static final String CLUSTER = "cluster.";
    private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";

    static ConfigDef common() {
        ConfigDef keys = new ConfigDef()
                .define(ARCHIVE, ConfigDef.Type.STRING, Importance.HIGH, "The archive's name in the bucket.")
                .define(
                        CLUSTER + "bootstrap.servers",
                        ConfigDef.Type.STRING,
                        Importance.HIGH,
                        "The worker's cluster. Other settings of a client go under cluster. too.")
                .define(Buckets.PREFIX + "bucket", ConfigDef.Type.STRING, Importance.HIGH, "The bucket.")
                .define(
                        Buckets.PREFIX + "secret.key",
                        ConfigDef.Type.PASSWORD,
                        null,
                        Importance.MEDIUM,
                        "As on a node.")
                .define(
                        Buckets.PREFIX + "truststore.password",
                        ConfigDef.Type.PASSWORD,
                        null,
                        Importance.LOW,
                        "As on a node.");
        Stream.of(
                        "endpoint",
                        "region",
                        "access.key",
                        "prefix",
                        "encryption",
                        "kms.key.id",
                        "truststore.location",
                        "truststore.type",
                        "timeout.ms")
                .forEach(name -> keys.define(
                        Buckets.PREFIX + name, ConfigDef.Type.STRING, null, Importance.MEDIUM, "As on a node."));
        return keys;
    }

    /** Empty if it is not set. */
    String get(String key) {
        return Objects.toString(values.get(key), "").strip();
    }

    Bucket bucket() throws IOException {
        return Buckets.of(values).open();
    }

    Archive archive(Bucket bucket) {
        return new Archive(bucket, get(ARCHIVE));
    }

    Cluster cluster() {
        Map<String, Object> connection = new HashMap<>(Map.of("client.id", "corvid-archive-" + UUID.randomUUID()));
        values.forEach((key, value) -> {
            if (key.startsWith(CLUSTER)) {
                connection.put(key.substring(CLUSTER.length()), value);
            }
        });
        Cluster.Clients clients = new Cluster.Clients() {
            @Override
            public <T> T make(Function<Map<String, Object>, T> factory) {
                return factory.apply(new HashMap<>(connection));
            }
        };
        Cluster.Caller caller =
                new Cluster.Caller("the connector", "cluster.ssl.* and cluster.sasl.*", "docs/archive.md");
        return new Cluster("the cluster", caller, clients, Admin::create);
    }

    /** By key, why the records would not stay as they are. */
    Map<String, String> faults() {
        Map<String, String> faults = new TreeMap<>();
        for (String key : List.of("key.converter", "value.converter", "header.converter")) {
            if (!get(key).matches("(" + Pattern.quote(BYTES) + ")|ByteArray(Converter)?")) {
                faults.put(key, "Set " + key + " to " + BYTES + ", so that every byte stays as it is.");
            }
        }
        if (!get("transforms").isEmpty()) {
            faults.put("transforms", "Remove transforms: an archive keeps records as they are.");
        }
        if (get("errors.tolerance").equalsIgnoreCase("all")) {
            faults.put("errors.tolerance", "Remove errors.tolerance: no record may be dropped.");
        }
        return faults;
    }

    /** Connect's own findings, with these faults and with what the bucket says to the trial. */
    Config validate(ConfigDef keys, Map<String, String> faults, Parallel.Work<Archive, ?> trial) {
        Map<String, ConfigValue> found = new LinkedHashMap<>(keys.validateAll(values));
        BiConsumer<String, String> add =
                (key, fault) -> found.computeIfAbsent(key, ConfigValue::new).addErrorMessage(fault);
        faults.forEach(add);
        if (found.values().stream().allMatch(value -> value.errorMessages().isEmpty())) {
            try (Bucket bucket = bucket()) {
                trial.on(archive(bucket));
            } catch (IOException e) {
                add.accept(Buckets.PREFIX + "bucket", e.getMessage() + ".");
            } catch (IllegalArgumentException e) {
                add.accept(ARCHIVE, e.getMessage() + ".");
            }
        }
        return new Config(List.copyOf(found.values()));
    }

    /** For a task, since a worker's settings can have changed since they were validated. */
    static void refuse(Map<String, String> faults) {
        if (!faults.isEmpty()) {
            throw new ConnectException(String.join(" ", faults.values()));
        }
    }

    /** Leaves out the values, which may be secret. */
    @Override
    public String toString() {
        return "the settings of " + get("name");
    }
}
