package io.corvid.itests;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.Vault;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs every command on a page of the manual, in one shell. Only the ports differ. */
class ManualIT {

    /** What a reader does by waiting, and opening another terminal. */
    private static final String IN_BACKGROUND = """
            rm -f node.out
            %s > node.out 2>&1 &
            until grep -qs 'Corvid is ready' node.out; do kill -0 $! || { cat node.out; exit 1; }; sleep 0.2; done
            """;

    private static final String DEFAULT_LISTENERS = """
            corvid.registry.listener=http://127.0.0.1:8081
            corvid.connect.listener=http://127.0.0.1:8083
            """;

    private final Archive archive = Archive.unpack();

    private String follow(String page, Map<String, String> environment, String afterwards) throws IOException {
        Map<String, String> ports = Stream.of(
                        "9092", "9093", "9094", "8080", "8081", "8083", "19092", "19093", "18081", "2181")
                .collect(toMap(port -> port, port -> "" + Ports.free()));
        UnaryOperator<String> onFreePorts = text -> Pattern.compile("(?<=[:=])(1?909[234]|1?808[013]|2181)\\b")
                .matcher(text)
                .replaceAll(port -> ports.get(port.group()));
        Path settings = archive.home().resolve("config/corvid.properties");
        Files.writeString(settings, onFreePorts.apply(Files.readString(settings) + DEFAULT_LISTENERS));
        String script = archive.shellBlocks(page).stream()
                .map(block -> block.startsWith("bin/corvid start") ? IN_BACKGROUND.formatted(block.strip()) : block)
                .collect(joining());

        Map<String, String> quick = new HashMap<>(environment);
        quick.putAll(Map.of("KAFKA_JVM_PERFORMANCE_OPTS", Node.QUICK_JVM, "no_proxy", "*"));
        return Program.start(
                        quick,
                        "bash",
                        "-ec",
                        "cd \"$0\"; trap 'kill -9 $(jobs -p) || true' EXIT\n" + onFreePorts.apply(script) + afterwards,
                        archive.home())
                .finish()
                .assertSucceeded()
                .out();
    }

    private String follow(String page) throws IOException {
        return follow(page, Map.of(), "");
    }

    @Test
    @Tag("slow")
    void certificates() throws IOException {
        String out = follow("login-certificates");
        String serial = new BigInteger(out.substring(out.indexOf("serial=") + 7).strip(), 16).toString(16);
        assertThat(out).contains("orders  success  by User:" + serial + " ");
    }

    @Test
    @Tag("slow")
    void kerberosAndTheCommandThatTheStartPrints() throws IOException {
        String printed = "unset KRB5_CONFIG; eval \"$(grep -e --list node.out)\"";
        assertThat(follow("login-kerberos", Map.of(), printed))
                .contains("orders  success  by User:trial ")
                .endsWith("\norders\n");
    }

    @Test
    @Tag("slow")
    void passwords() throws IOException {
        assertThat(follow("login-passwords"))
                .contains("by-scram  success  by User:alice ", "by-plain  success  by User:bob ");
    }

    @Test
    @Tag("slow")
    void tokens() throws IOException {
        assertThat(follow("login-tokens")).contains("orders  success  by User:carol ");
    }

    @Test
    @Tag("slow")
    void registry() throws IOException {
        assertThat(follow("registry"))
                .contains("total", "default", "Exit status 1", "\"version\":1", "enforces schema on orders");
    }

    @Test
    @Tag("slow")
    void connect() throws IOException {
        assertThat(follow("connect")).contains("\"state\":\"RUNNING\"", "connector.create", "pulse  success");
    }

    @Test
    @Tag("slow")
    void mirror() throws IOException {
        assertThat(follow("mirror"))
                .startsWith("first\n")
                .contains("primary->standby has failed over", "primary->standby is healthy")
                .endsWith("\nsecond\n");
    }

    private String followWithBucket(String page) throws IOException {
        try (S3 s3 = new S3()) {
            Files.write(
                    archive.home().resolve("config/corvid.properties"),
                    s3.settings().entrySet().stream().map(Object::toString).toList(),
                    StandardOpenOption.APPEND);
            return follow(page);
        }
    }

    @Test
    @Tag("slow")
    void tiered() throws IOException {
        assertThat(followWithBucket("tiered")).contains("Created topic events", "tiered/: partitions ");
    }

    @Test
    @Tag("slow")
    void archive() throws IOException {
        assertThat(followWithBucket("archive")).startsWith("first\n").endsWith("\nsecond\n");
    }

    @Test
    void http() throws IOException {
        assertThat(follow("http")).endsWith("200 401 404 404 404 ");
    }

    @Test
    @Tag("slow")
    void secrets() throws IOException {
        String out = follow("secrets");
        String first = out.lines()
                .filter(line -> line.startsWith("delegation.token.secret.key=${encrypted:v1."))
                .findFirst()
                .orElseThrow();
        assertThat(out).contains("corvid.properties: 1", "Only the newest key is in use");
        assertThat(archive.home().resolve("config/corvid.properties"))
                .content()
                .contains("${encrypted:v1.")
                .doesNotContain(first);
    }

    @Test
    @Tag("slow")
    void vault() throws IOException {
        assertThat(follow("vault", Vault.SHARED.environment(), "")).contains("ready: Using Vault");
    }

    @Test
    @Tag("slow")
    void zooKeeper() throws IOException {
        assertThat(follow("zookeeper")).contains("orders  success  by User:ANONYMOUS ");
    }
}
