package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A real server of S3, which the tests share. It has one bucket, since each takes volumes of its own. */
public final class Seaweed {
    /** Who a request is signed by. */
    public record Identity(String accessKey, String secretKey) {}

    public static final String BUCKET = "corvid";
    public static final Identity OWNER = new Identity("owner", "the-secret-of-the-owner");
    public static final Identity READER = new Identity("reader", "the-secret-of-the-reader");
    public static final Seaweed SHARED = new Seaweed();

    private final int port = Ports.free();

    private Seaweed() {
        Path directory = Project.scratch("seaweed");
        String identities = """
                {"identities": [
                  {"name": "owner", "credentials": [{"accessKey": "%s", "secretKey": "%s"}],
                   "actions": ["Admin", "Read", "List", "Write"]},
                  {"name": "reader", "credentials": [{"accessKey": "%s", "secretKey": "%s"}],
                   "actions": ["Read", "List"]}]}
                """.formatted(OWNER.accessKey(), OWNER.secretKey(), READER.accessKey(), READER.secretKey());
        Program server = Program.start(
                Map.of("WEED_S3_SSE_KEY", "the key of the tests' encrypted objects"),
                "weed",
                "-logtostderr",
                "server",
                "-dir=" + directory,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.electionTimeout=500ms",
                "-master.heartbeatInterval=100ms",
                "-master.volumeSizeLimitMB=4096",
                "-volume.max=64",
                "-volume.minFreeSpace=0",
                "-filer",
                "-s3",
                "-s3.iam=false",
                "-s3.config=" + Unchecked.get(() -> Files.writeString(directory.resolve("s3.json"), identities)),
                "-s3.port=" + port,
                "-s3.port.iceberg=0",
                // Relative, since a socket's path must be short.
                "-s3.localSocket=s3.sock",
                "-filer.localSocket=filer.sock",
                Stream.of("master.port", "volume.port", "filer.port")
                        .flatMap(option -> Stream.of(option, option + ".grpc"))
                        .map(option -> "-" + option + "=" + Ports.free())
                        .toList(),
                "-s3.port.grpc=" + Ports.free());
        Poll.eventually().until(() -> {
            assertThat(server.isAlive()).as(server::output).isTrue();
            return Ports.isOpen(port);
        });
        S3Client client = new S3Client(port);
        Poll.eventually().untilAsserted(client::createBucket);
        Poll.eventually().untilAsserted(() -> client.put("ready", new byte[1 << 16]));
    }

    public int port() {
        return port;
    }
}
