package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Corvid node, handled with what an operator has: the command line, files, HTTP and JMX. */
public final class Node implements Server {
    /** Tests are short, and share two cores with the optimizing compiler. */
    public static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private final ServerProperties properties;
    private final Path directory = Project.scratch("node");
    private final int httpPort = Ports.free();
    private final int jmxPort = Ports.free();
    private final Map<String, String> environment = new HashMap<>(Map.of(
            "KAFKA_HEAP_OPTS",
            "-Xmx512M",
            "KAFKA_JVM_PERFORMANCE_OPTS",
            QUICK_JVM,
            "JMX_PORT",
            Integer.toString(jmxPort)));
    private Archive archive = Archive.shared();
    private Path data = directory.resolve("data");
    private List<?> wrapper = List.of();
    private Program process;

    public Node() {
        this(new ServerProperties());
    }

    public Node(ServerProperties properties) {
        this.properties = properties.set("corvid.http.listener", "http://127.0.0.1:" + httpPort);
    }

    public Node set(String key, Object value) {
        properties.set(key, value);
        return this;
    }

    public Node on(Network network) {
        network.settings().forEach(properties::set);
        return this;
    }

    public Node from(Archive installation) {
        archive = installation;
        return this;
    }

    public Node withData(Path root) {
        data = root;
        return this;
    }

    public Node withEnvironment(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Starts it through a command that becomes the node, as {@code env} does. */
    public Node through(List<?> command) {
        wrapper = command;
        return this;
    }

    /** Runs it with the launcher's own JVM options and no JMX. */
    public Node untuned() {
        environment.clear();
        return this;
    }

    /** Gives an untuned node its JMX back. */
    public Node withJmx() {
        return withEnvironment("JMX_PORT", Integer.toString(jmxPort));
    }

    public Node start(String... flags) {
        return launch(flags).awaitReady();
    }

    /** Starts the process and does not wait. */
    public Node launch(String... flags) {
        return launch(properties.writeTo(configFile()), flags);
    }

    public Path configFile() {
        return directory.resolve("server.properties");
    }

    public Node launch(Path configFile, String... flags) {
        process = Program.start(
                environment,
                wrapper,
                archive.corvid(),
                "start",
                "--data",
                data,
                "--config",
                configFile,
                List.of(flags));
        return this;
    }

    public Node awaitReady() {
        Poll.eventually().until(() -> {
            assertThat(process.isAlive()).as(process::output).isTrue();
            return process.output().contains("Corvid is ready");
        });
        return this;
    }

    /** For a start that should be refused. */
    public Result startAndFail(String... flags) {
        launch(flags);
        Poll.eventually().until(() -> {
            assertThat(process.output()).doesNotContain("Corvid is ready");
            return !process.isAlive();
        });
        return process.finish();
    }

    public Node stop() {
        cli("stop").assertSucceeded();
        process.finish().assertSucceeded();
        return this;
    }

    public Result cli(Object... words) {
        return Program.run(archive.corvid(), List.of(words), "--data", data);
    }

    public Program cliInBackground(Object... words) {
        return Program.start(Map.of(), archive.corvid(), List.of(words), "--data", data);
    }

    /** Runs a command with this on its standard input. */
    public Result cliTyping(String input, Object... words) {
        return cliInBackground(words).type(input).finish();
    }

    /** A placeholder for the secret, as {@code echo} would pipe it. The first call makes the node's master key. */
    public String encrypt(String secret) {
        if (Files.notExists(masterKey())) {
            cli("secret", "init").assertSucceeded();
        }
        return cliTyping(secret + "\n", "secret", "encrypt")
                .assertSucceeded()
                .out()
                .strip();
    }

    public Path masterKey() {
        return data.resolve("secrets/master.key");
    }

    /** Waits until the status has all of these parts, whether or not the node is ready. */
    public void awaitStatus(String... parts) {
        Poll.eventually().untilAsserted(() -> assertThat(cli("status").out()).contains(parts));
    }

    /** Waits for an audit event of this type whose JSON has all of these parts. */
    public void awaitEvent(String type, String... parts) {
        Poll.eventually()
                .untilAsserted(() -> assertThat(events("--type", type))
                        .anySatisfy(event -> assertThat(event.toString()).contains(parts)));
    }

    /**
     * Checks that none of the texts is in its files, which include the configuration, in what it printed, or in its
     * process's arguments and environment.
     */
    public void assertHasNoTraceOf(String... texts) {
        List<String> patterns =
                Stream.of(texts).flatMap(text -> Stream.of("-e", text)).toList();
        assertThat(Program.run("grep", "-rlF", patterns, directory, data)).isEqualTo(new Result(1, "", ""));
        assertThat(process.output()).doesNotContain(texts);
        assertThat(Program.run("ps", "eww", "-p", process.pid()).out()).doesNotContain(texts);
    }

    /** A bundle's row in {@code bundle list}, or a missing node. */
    public JsonNode bundle(String name) {
        for (JsonNode row : cli("bundle", "list", "--json").assertSucceeded().json()) {
            if (row.get("name").asText().equals(name)) {
                return row;
            }
        }
        return new ObjectMapper().missingNode();
    }

    /** The audit events that {@code audit search} finds with these options. */
    public List<JsonNode> events(String... options) {
        return cli("audit", "search", "--json", List.of(options))
                .assertSucceeded()
                .out()
                .lines()
                .map(line -> Unchecked.get(() -> new ObjectMapper().readTree(line)))
                .toList();
    }

    public HttpResponse<String> http(String path) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + httpPort + path))
                .build();
        return Unchecked.get(() -> HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()));
    }

    public Jmx jmx() {
        return new Jmx(jmxPort);
    }

    public String log(String file) {
        return Unchecked.get(() -> Files.readString(data.resolve("logs").resolve(file)));
    }

    public int httpPort() {
        return httpPort;
    }

    public Path data() {
        return data;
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
