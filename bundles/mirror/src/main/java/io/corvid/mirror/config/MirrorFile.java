package io.corvid.mirror.config;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.corvid.mirror.config.FlowSettings.WorkerSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.mirror.MirrorCheckpointConnector;
import org.apache.kafka.connect.mirror.MirrorHeartbeatConnector;
import org.apache.kafka.connect.mirror.MirrorMakerConfig;
import org.apache.kafka.connect.mirror.MirrorSourceConnector;
import org.apache.kafka.connect.mirror.SourceAndTarget;
import org.apache.kafka.connect.mirror.StockFlow;

/**
 * A stock {@code mm2.properties}, as MirrorMaker understands it, under Corvid's {@link Defaults}.
 *
 * @param secrets for {@link FileSecrets}
 */
public record MirrorFile(
        MirrorMakerConfig stock, List<FlowSettings> flows, Map<String, String> secrets, List<String> advice) {

    /** The stock name, under which a stock MirrorMaker has left its offsets. */
    public static final String RECORDS = MirrorSourceConnector.class.getSimpleName();

    /**
     * Throws a {@link ConfigException} for a file that cannot work.
     *
     * @param resolved the same settings with no placeholder left
     * @param only the targets that this node serves, or none for all
     * @param recordsConnector stands in for MirrorMaker's
     */
    public static MirrorFile of(
            Map<String, String> written, Map<String, String> resolved, Set<String> only, Class<?> recordsConnector) {
        Map<String, String> plain = new HashMap<>(resolved);
        plain.keySet().removeIf(key -> key.matches("(.*\\.)?(config\\.providers(\\..*)?|plugin\\.path)"));
        plain.put("plugin.discovery", "service_load");
        MirrorMakerConfig stock = new MirrorMakerConfig(plain);
        check(stock, plain, only);
        Map<String, String> secrets = FileSecrets.in(written, plain);
        secrets.remove("plugin.discovery");

        Reader reader = new Reader(stock, plain, secrets, recordsConnector);
        List<FlowSettings> all = stock.clusterPairs().stream()
                .map(reader::flow)
                .sorted(comparing(FlowSettings::name))
                .toList();
        all.stream().filter(FlowSettings::spirals).findFirst().ifPresent(flow -> {
            throw new ConfigException("The alias " + flow.source() + " has the separator of topics' names in it, so "
                    + "two opposite flows would copy each other's topics for ever. Change the alias, or "
                    + "replication.policy.separator");
        });
        List<FlowSettings> own = all.stream()
                .filter(flow -> only.isEmpty() || only.contains(flow.target()))
                .toList();
        if (own.stream().noneMatch(FlowSettings::enabled)) {
            throw new ConfigException("No flow is enabled" + (only.isEmpty() ? "" : " towards " + only)
                    + ". Add a line like SOURCE->TARGET.enabled=true");
        }
        return new MirrorFile(stock, own, secrets, advice(stock, all).on(written.keySet()));
    }

    /** After a no-break space, an item of a list would match no topic, and nobody would be told. */
    public static Map<String, String> withPlainSpaces(Map<String, String> written) {
        Map<String, String> plain = new HashMap<>(written);
        plain.replaceAll((key, value) -> FileSecrets.isSecret(key) ? value : value.replace(",\u00A0", ", "));
        return plain;
    }

    private static void check(MirrorMakerConfig stock, Map<String, String> settings, Set<String> only) {
        for (String cluster : stock.clusters()) {
            if (!cluster.matches("[\\w.-]+")) {
                throw new ConfigException("clusters has \"" + cluster + "\". An alias becomes part of topics' names: "
                        + "use Latin letters, digits, dashes and underscores, with commas between the aliases");
            }
            if (settings.getOrDefault(cluster + ".bootstrap.servers", settings.getOrDefault("bootstrap.servers", ""))
                    .isBlank()) {
                throw new ConfigException("The cluster " + cluster + " has no address. Set " + cluster
                        + ".bootstrap.servers, in the same letter case");
            }
        }
        if (!stock.clusters().containsAll(only)) {
            throw new ConfigException(
                    "corvid.mirror.clusters names " + only + ", and the file has " + stock.clusters());
        }
        settings.forEach((key, value) -> {
            // MirrorMaker would take any other word for false.
            if (key.matches("[^.]*->[^.]*\\.enabled") && !value.matches("(?i)true|false")) {
                throw new ConfigException(key, value, "write true or false");
            }
        });
    }

    private static Advice advice(MirrorMakerConfig stock, List<FlowSettings> flows) {
        Set<String> general = StockFlow.connectorKeys(stock);
        general.addAll(stock.values().keySet());
        general.addAll(StockFlow.connectionKeys());
        general.addAll(FlowOptions.keys());
        List<FlowSettings> enabled =
                flows.stream().filter(FlowSettings::enabled).toList();
        return new Advice(
                stock.clusters(),
                enabled.stream().map(FlowSettings::source).collect(toSet()),
                enabled.stream().map(FlowSettings::target).collect(toSet()),
                general);
    }

    private record Reader(
            MirrorMakerConfig stock, Map<String, String> file, Map<String, String> secrets, Class<?> recordsConnector) {

        FlowSettings flow(SourceAndTarget pair) {
            Map<String, String> records = connector(pair, MirrorSourceConnector.class);
            Map<String, String> back =
                    connector(new SourceAndTarget(pair.target(), pair.source()), MirrorSourceConnector.class);
            Map<String, String> worker = Defaults.forWorker(stock.workerConfig(pair), records);
            worker.putAll(FileSecrets.WORKER);
            return new FlowSettings(
                    pair.source(),
                    pair.target(),
                    isEnabled(records),
                    new StockFlow(records),
                    Optional.of(back).filter(Reader::isEnabled).map(StockFlow::new),
                    FlowOptions.of(file, pair.source(), pair.target()),
                    new WorkerSettings(worker, stored(pair)));
        }

        private static boolean isEnabled(Map<String, String> connector) {
            return Boolean.parseBoolean(connector.get("enabled"));
        }

        private Map<String, String> connector(SourceAndTarget pair, Class<?> kind) {
            return Defaults.forConnector(stock.connectorBaseConfig(pair, kind));
        }

        private Map<String, Map<String, String>> stored(SourceAndTarget pair) {
            Map<String, String> records = connector(pair, MirrorSourceConnector.class);
            records.put("connector.class", recordsConnector.getName());
            // The flow does these itself: MirrorMaker revokes nothing, and writes again what has not changed.
            records.put("sync.topic.acls.enabled", "false");
            records.put("sync.topic.configs.enabled", "false");

            Map<String, String> checkpoints = connector(pair, MirrorCheckpointConnector.class);
            if ("false".equals(checkpoints.get("emit.checkpoints.enabled"))
                    || "false".equals(checkpoints.get("emit.offset-syncs.enabled"))) {
                checkpoints.put("enabled", "false");
            }
            return Map.of(
                    RECORDS,
                    FileSecrets.hide(records, secrets),
                    MirrorCheckpointConnector.class.getSimpleName(),
                    FileSecrets.hide(checkpoints, secrets),
                    MirrorHeartbeatConnector.class.getSimpleName(),
                    FileSecrets.hide(connector(pair, MirrorHeartbeatConnector.class), secrets));
        }
    }
}
