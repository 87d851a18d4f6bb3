package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;

import io.corvid.api.node.Node.FirstStart;
import io.corvid.broker.auth.FingerprintKafkaPrincipalBuilder;
import io.corvid.broker.engine.tls.Builders;
import io.corvid.credentials.node.LeaderRebalancing;
import io.corvid.credentials.tls.Naming;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigTransformer;
import org.apache.kafka.raft.QuorumConfig;

/** Turns the node's settings into Kafka's configuration. It adds only what Kafka would otherwise refuse or lack. */
final class EngineSettings {
    private static final String BOOTSTRAP_SERVERS = QuorumConfig.QUORUM_BOOTSTRAP_SERVERS_CONFIG;

    private EngineSettings() {}

    static KafkaConfig parse(Map<String, String> given, FirstStart firstStart, Naming naming) throws StartRefused {
        Map<String, String> settings = new HashMap<>(given);
        chooseBuilders(settings, naming);
        try {
            settings.putAll(LeaderRebalancing.forKafka(given));
        } catch (IllegalArgumentException e) {
            throw new StartRefused(String.valueOf(e.getMessage()), e);
        }
        boolean isController = given.getOrDefault("process.roles", "").contains("controller");
        boolean hasStaticVoters =
                !given.getOrDefault(QuorumConfig.QUORUM_VOTERS_CONFIG, "").isEmpty();
        if (isController && !hasStaticVoters) {
            if (firstStart == FirstStart.JOIN) {
                settings.putIfAbsent("controller.quorum.auto.join.enable", "true");
            } else if (!given.containsKey(BOOTSTRAP_SERVERS)) {
                // Kafka insists on this setting. A controller that is told of no other looks to itself.
                settings.put(BOOTSTRAP_SERVERS, "localhost:1");
                settings.put(BOOTSTRAP_SERVERS, Quorum.ownAddress(validated(settings)));
            }
        }
        return validated(settings);
    }

    private static void chooseBuilders(Map<String, String> settings, Naming naming) throws StartRefused {
        Class<?> bySerial = FingerprintKafkaPrincipalBuilder.class;
        settings.replaceAll((key, value) ->
                key.endsWith(Builders.KEY) && value.equals(bySerial.getSimpleName()) ? bySerial.getName() : value);
        String wanted = requireNonNull(Builders.BY_NAMING.get(naming)).getName();
        if (naming != Naming.DN
                && !settings.computeIfAbsent(Builders.KEY, key -> wanted).equals(wanted)) {
            throw new StartRefused(
                    "corvid.principal and " + Builders.KEY + " each say how clients are named. Keep one.");
        }
    }

    /** Where a provider of Kafka's lacks a key, Kafka takes the placeholder itself for the value. */
    private static KafkaConfig withoutPlaceholders(KafkaConfig config, Map<String, String> given) throws StartRefused {
        List<String> providers =
                List.of(given.getOrDefault("config.providers", "").split("\\s*,\\s*", -1));
        for (Map.Entry<String, String> setting : given.entrySet()) {
            Matcher placeholders = ConfigTransformer.DEFAULT_PATTERN.matcher(setting.getValue());
            while (placeholders.find()) {
                if (providers.contains(placeholders.group(1))
                        && String.valueOf(config.originals().get(setting.getKey()))
                                .contains(placeholders.group())) {
                    throw new StartRefused(setting.getKey() + " has " + placeholders.group()
                            + ", for which its provider in config.providers has no value.");
                }
            }
        }
        return config;
    }

    private static KafkaConfig validated(Map<String, String> settings) throws StartRefused {
        try {
            return withoutPlaceholders(new KafkaConfig(settings, false), settings);
        } catch (KafkaException | IllegalArgumentException e) {
            String reason = String.valueOf(e.getMessage()).replaceAll("^requirement failed: |\\.$", "");
            throw new StartRefused("Kafka refuses the configuration: " + reason + ".", e);
        }
    }
}
