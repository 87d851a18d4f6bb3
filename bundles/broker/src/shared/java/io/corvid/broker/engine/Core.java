package io.corvid.broker.engine;

import io.corvid.broker.engine.access.OwnConnections;
import java.util.Map;
import kafka.server.KafkaConfig;

/** What the {@link Engine} leaves to each of the two broker cores. */
public interface Core {
    /** Work that another processor can do while the settings are checked. */
    void preload(Map<String, String> settings);

    /** The settings that Kafka is to get. */
    Map<String, String> complete(Map<String, String> given) throws StartRefused;

    /** Refuses what this core cannot do, before anything is written. */
    void check(KafkaConfig config) throws StartRefused;

    Running assemble(KafkaConfig config, Surroundings around, Credentials credentials, OwnConnections own);
}
