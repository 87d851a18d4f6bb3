package io.corvid.itests.support;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.mirror.MirrorMaker;
import org.apache.kafka.connect.mirror.RemoteClusterUtils;

/** Apache Kafka as released: Maven's jars, run with the JVM options of {@code kafka-server-start.sh}. */
public final class StockKafka implements Server {
    public static final Path CURRENT = Project.ROOT.resolve("distribution/kafka-tools/target/dependency");

    private static final List<String> SCRIPT_OPTIONS = List.of(
            "-server",
            "-XX:+UseG1GC",
            "-XX:MaxGCPauseMillis=20",
            "-XX:InitiatingHeapOccupancyPercent=35",
            "-XX:+ExplicitGCInvokesConcurrent",
            "-XX:MaxInlineLevel=15",
            "-Djava.awt.headless=true",
            "-Dcom.sun.management.jmxremote=true");

    private final Path jars;
    private final ServerProperties properties;
    private final Path directory = Project.scratch("stock");
    private List<?> wrapper = List.of();
    private List<String> tuning = List.of();
    private Program process;

    public StockKafka(Path jars, ServerProperties properties) {
        this.jars = jars;
        this.properties = properties;
        if (properties.get("log.dirs") == null) {
            properties.set("log.dirs", directory.resolve("kafka"));
        }
    }

    /** The jars of an older release: 3.3 or 3.9. */
    public static Path release(String version) {
        return Project.ROOT.resolve("itests/kafka-" + version + "/target/dependency");
    }

    /** Starts it through a command that becomes the JVM, as {@code env} does. */
    public StockKafka through(List<?> command) {
        wrapper = command;
        return this;
    }

    /** More options for the server's JVM. */
    public StockKafka tunedBy(List<String> options) {
        tuning = options;
        return this;
    }

    public Path configFile() {
        return properties.writeTo(directory.resolve("server.properties"));
    }

    public StockKafka format(String clusterId, String... options) {
        java(
                        List.of("-Xmx256M", logging("tools")),
                        "kafka.tools.StorageTool",
                        "format",
                        "-t",
                        clusterId,
                        "-c",
                        configFile(),
                        List.of(options))
                .finish()
                .assertSucceeded();
        return this;
    }

    public StockKafka launch() {
        String gcLog = "-Xlog:gc*:file=" + directory.resolve("gc.log") + ":time,tags:filecount=10,filesize=100M";
        process = java(
                List.of("-Xmx1G", "-Xms1G", gcLog, logging("server"), "-Dkafka.logs.dir=" + directory, tuning),
                "kafka.Kafka",
                configFile());
        return this;
    }

    public StockKafka start() {
        launch();
        Wire.awaitServing(this, "PLAINTEXT");
        return this;
    }

    /** MirrorMaker 2, as {@code connect-mirror-maker.sh} starts it. */
    public static Program mirrorMaker(Path file) {
        String classPath = CURRENT + "/*:" + TestJars.location(MirrorMaker.class) + ":"
                + TestJars.location(RemoteClusterUtils.class);
        return Program.start(
                Map.of(),
                Project.JAVA,
                List.of("-Xmx1G", "-Xms1G", logging("tools")),
                SCRIPT_OPTIONS,
                List.of("-cp", classPath, MirrorMaker.class.getName(), file));
    }

    /** A distributed Connect worker, as {@code connect-distributed.sh} starts it. */
    public static Program worker(Path file) {
        return Program.start(
                Map.of(),
                Project.JAVA,
                List.of("-Xmx512M", "-XX:TieredStopAtLevel=1", logging("tools")),
                List.of("-cp", CURRENT + "/*", "org.apache.kafka.connect.cli.ConnectDistributed", file));
    }

    /** The scripts give each JVM a YAML file for Log4j. */
    private static String logging(String kind) {
        return "-Dlog4j2.configurationFile=" + StockKafka.class.getResource("/stock-" + kind + "-log4j2.yaml");
    }

    private Program java(List<?> options, Object... arguments) {
        return Program.start(
                Map.of(), wrapper, Project.JAVA, options, SCRIPT_OPTIONS, "-cp", jars + "/*", List.of(arguments));
    }

    @Override
    public ServerProperties properties() {
        return properties;
    }

    @Override
    public Program process() {
        return process;
    }
}
