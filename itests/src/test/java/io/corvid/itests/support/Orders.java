package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.itests.application.Records;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The one order that the programs in {@code schema-clients/} write and read, and Corvid's own such program. */
public final class Orders {
    public static final Path FILES = Project.ROOT.resolve("itests/src/test/resources/schema-clients");

    private static final Path APPLICATION =
            TestJars.plain(Records.class, Project.scratch("jar").resolve("records.jar"));

    private Orders() {}

    /** Runs an application that has nothing on its class path but the archive's {@code clients/}. */
    public static Result java(Clients clients, String action, List<String> topics) {
        Path settings = clients.with(Map.of(
                        "key.serializer", "io.corvid.serde.schema.SchemaSerializer",
                        "value.serializer", "io.corvid.serde.schema.SchemaSerializer",
                        "key.deserializer", "io.corvid.serde.schema.SchemaDeserializer",
                        "value.deserializer", "io.corvid.serde.schema.SchemaDeserializer",
                        "fetch.max.wait.ms", 100))
                .file();
        String classPath = APPLICATION + ":" + Archive.shared().home().resolve("clients/*");
        return Program.run(
                Project.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                Records.class.getName(),
                settings,
                FILES,
                action,
                topics);
    }

    /** Checks that a program has printed the order for each of these topics. */
    public static void assertRead(Result program, List<String> topics) {
        ObjectMapper json = new ObjectMapper();
        JsonNode order =
                Unchecked.get(() -> json.readTree(FILES.resolve("order.json").toFile()));
        ObjectNode expected = json.createObjectNode();
        topics.forEach(topic -> expected.set(topic, order));
        assertThat(program.assertSucceeded().json()).isEqualTo(expected);
    }
}
