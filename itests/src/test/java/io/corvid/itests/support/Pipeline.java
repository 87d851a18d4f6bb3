package io.corvid.itests.support;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.plugins.lines.LineSink;
import io.corvid.itests.plugins.lines.LineSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The settings of a source and a sink that carry lines from one file to another through a topic. */
public record Pipeline(String topic, Path input, Path output, Map<String, Object> common) {
    public static final String STRINGS = "org.apache.kafka.connect.storage.StringConverter";

    public static Pipeline through(String topic) {
        Path directory = Project.scratch("lines");
        return Unchecked.get(() -> new Pipeline(
                topic,
                Files.createFile(directory.resolve("input")),
                Files.createFile(directory.resolve("output")),
                Map.of("key.converter", STRINGS, "value.converter", STRINGS)));
    }

    public Pipeline with(String key, Object value) {
        Map<String, Object> more = new HashMap<>(common);
        more.put(key, value);
        return new Pipeline(topic, input, output, more);
    }

    /** With the encrypted converter around the one for values. */
    public Pipeline encrypted(String secret) {
        return with("value.converter", "io.corvid.serde.encrypted.EncryptedConverter")
                .with("value.converter.corvid.encryption.delegate", common.get("value.converter"))
                .with("value.converter.corvid.encryption.secret", secret);
    }

    public String sourceName() {
        return topic + "-in";
    }

    public String sinkName() {
        return topic + "-out";
    }

    public Map<String, Object> source() {
        return with("connector.class", LineSource.class.getName())
                .with("file", input.toString())
                .with("topic", topic)
                .common;
    }

    public Map<String, Object> sink() {
        return with("connector.class", LineSink.class.getName())
                .with("file", output.toString())
                .with("topics", topic)
                .common;
    }

    public Pipeline startOn(Connect connect) {
        connect.create(sourceName(), source());
        connect.create(sinkName(), sink());
        return this;
    }

    public Pipeline write(String... lines) {
        Unchecked.run(() -> Files.write(input, List.of(lines), APPEND));
        return this;
    }

    /** Waits until the sink has written just these. */
    public void await(String... lines) {
        Poll.eventually()
                .untilAsserted(() -> assertThat(Files.readAllLines(output)).containsExactly(lines));
    }
}
