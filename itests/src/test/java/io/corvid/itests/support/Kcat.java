package io.corvid.itests.support;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The librdkafka client. */
public record Kcat(List<String> connection) {

    public static Kcat of(Server server, String listener) {
        List<String> options = new ArrayList<>(List.of("-b", server.properties().address(listener)));
        if (!listener.equals("PLAINTEXT")) {
            Stream.of(
                            "security.protocol=SSL",
                            "ssl.ca.location=" + Certificates.AUTHORITY.certificateFile(),
                            "ssl.certificate.location=" + Certificates.CLIENT.certificateFile(),
                            "ssl.key.location=" + Certificates.CLIENT.keyFile())
                    .forEach(setting -> options.addAll(List.of("-X", setting)));
        }
        return new Kcat(options);
    }

    public void send(String topic, String codec, List<String> values) {
        Program.start(Map.of(), "kcat", connection, "-P", "-t", topic, "-X", "compression.codec=" + codec)
                .type(String.join("\n", values) + "\n")
                .finish()
                .assertSucceeded();
    }

    public List<String> values(String topic) {
        return Program.run("kcat", connection, "-C", "-t", topic, "-e", "-q", "-X", "fetch.wait.max.ms=10")
                .assertSucceeded()
                .out()
                .lines()
                .toList();
    }
}
