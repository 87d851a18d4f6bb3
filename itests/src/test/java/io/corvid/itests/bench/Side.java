package io.corvid.itests.bench;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Server;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.Unchecked;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What is compared. Each asks an authorizer about every request, and takes messages of the same size. */
enum Side {
    STOCK("stock"),
    TUNED("tuned"),
    CORVID("Corvid");

    private static final List<String> SHIPPED_TUNING = List.of(
            "socket.send.buffer.bytes",
            "socket.receive.buffer.bytes",
            "replica.socket.receive.buffer.bytes",
            "replica.fetch.max.bytes");

    /** What Corvid's launcher adds to Kafka's options. */
    private static final Pattern JVM_TUNING = Pattern.compile("-XX:(Tier4\\S+|\\+UseTransparentHugePages)");

    private final String label;

    Side(String label) {
        this.label = label;
    }

    /** Formats a node's storage, and starts it without waiting. */
    Server launch(ServerProperties properties, String clusterId) {
        // A control runs stock Kafka in Corvid's place too, which shows the noise.
        if (this == CORVID && !Boolean.getBoolean("control")) {
            shippedTuning().forEach(properties::set);
            Node node = new Node(properties)
                    .untuned()
                    .set("corvid.features", "broker,acl,audit-log")
                    .set("corvid.cluster.id", clusterId);
            if (Boolean.getBoolean("profile")) {
                node.withEnvironment("KAFKA_OPTS", Profile.JVM_OPTIONS);
            }
            return node.launch("--bootstrap");
        }
        if (this == TUNED) {
            tune(properties);
        }
        properties.set("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
        return new StockKafka(StockKafka.CURRENT, properties)
                .tunedBy(this == TUNED ? launchersOptions() : List.of())
                .format(clusterId)
                .launch();
    }

    /** Corvid gets no tuning but that of the archive's own files. */
    private static Map<String, String> shippedTuning() {
        Properties shipped = new Properties();
        Path file = Archive.shared().home().resolve("config/cluster/node1.properties");
        Unchecked.run(() -> shipped.load(new StringReader(Files.readString(file))));
        return SHIPPED_TUNING.stream().collect(toMap(identity(), shipped::getProperty));
    }

    private static List<String> launchersOptions() {
        String launcher = Unchecked.get(() -> Files.readString(Archive.shared().corvid()));
        return JVM_TUNING.matcher(launcher).results().map(MatchResult::group).toList();
    }

    private static void tune(ServerProperties properties) {
        int cores = Runtime.getRuntime().availableProcessors();
        shippedTuning().forEach(properties::set);
        properties.set("num.network.threads", Math.max(1, cores / 2)).set("num.io.threads", cores);
    }

    @Override
    public String toString() {
        return label;
    }
}
