package io.corvid.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Server;
import io.corvid.itests.support.Unchecked;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Loads one server with Kafka's own performance tools, over mutual TLS. */
final class Workloads {
    private static final Pattern PRODUCED =
            Pattern.compile("([\\d.]+) records/sec \\(([\\d.]+) MB/sec\\).* (\\d+) ms 99th");
    private static final int BULK_RECORD_BYTES = 10_000;

    /** Takes one measurement. */
    interface Sink {
        void add(Measure measure, double value);
    }

    private final Server server;
    private final Clients clients;
    private final Path clientFile;

    Workloads(Server server) {
        this.server = server;
        clients = server.tlsClients();
        clientFile = clients.file();
    }

    /** One partition and no batching, so that each record is a request. */
    void smallProduce(int records, Sink sink) {
        String topic = clients.topic();
        CpuMeter cpu = new CpuMeter(server.process().pid());
        MatchResult report = produce(topic, records, 100, "batch.size=1", "linger.ms=0", "buffer.memory=200000");
        sink.add(Measure.SMALL_CPU, cpu.seconds() * 1e6 / records);
        sink.add(Measure.SMALL_RATE, Double.parseDouble(report.group(1)));
        sink.add(Measure.SMALL_P99, Double.parseDouble(report.group(3)));
        delete(topic);
    }

    void bulk(int records, Sink sink) {
        String topic = clients.topic();
        double gigabytes = records * (double) BULK_RECORD_BYTES / 1e9;
        CpuMeter cpu = new CpuMeter(server.process().pid());
        MatchResult report = produce(
                topic, records, BULK_RECORD_BYTES, "batch.size=2097152", "linger.ms=100", "max.request.size=4194304");
        sink.add(Measure.PRODUCE_CPU, cpu.seconds() / gigabytes);
        sink.add(Measure.PRODUCE_RATE, Double.parseDouble(report.group(2)));
        sink.add(Measure.PRODUCE_P99, Double.parseDouble(report.group(3)));

        cpu = new CpuMeter(server.process().pid());
        String[] columns = lastLine("consumer-perf-test", topic, records).split(",\\s*");
        sink.add(Measure.CONSUME_CPU, cpu.seconds() / gigabytes);
        assertThat(Long.parseLong(columns[4])).as("records consumed").isEqualTo(records);
        sink.add(Measure.CONSUME_RATE, Double.parseDouble(columns[8]));
        sink.add(Measure.MEMORY, server.process().memory() / 1e6);
        delete(topic);
    }

    private MatchResult produce(String topic, int records, int bytes, String... settings) {
        // The tool's own random payloads would cost the client more than the broker spends.
        Path payload = Project.scratch("payload").resolve("record.txt");
        Unchecked.run(() -> Files.writeString(payload, "x".repeat(bytes)));
        String line = lastLine(
                "producer-perf-test",
                topic,
                records,
                "--payload-file",
                payload,
                "--throughput",
                -1,
                "--command-property",
                List.of(settings));
        assertThat(line).startsWith(records + " records sent");
        return PRODUCED.matcher(line).results().findFirst().orElseThrow();
    }

    private String lastLine(String tool, String topic, int records, Object... more) {
        List<?> common = List.of(
                "--bootstrap-server",
                server.properties().address("SSL"),
                "--command-config",
                clientFile,
                "--topic",
                topic,
                "--num-records",
                records);
        List<String> lines = Archive.shared()
                .tool(tool, common, List.of(more))
                .assertSucceeded()
                .out()
                .lines()
                .toList();
        return lines.get(lines.size() - 1);
    }

    /** Writing to fresh page cache costs more than to reused, so each side frees its own before the other's turn. */
    private void delete(String topic) {
        clients.admin(admin -> admin.deleteTopics(List.of(topic)).all());
        File storage = new File(server.properties().get("log.dirs"));
        Poll.eventually().until(() -> storage.list((parent, name) -> name.startsWith(topic + "-")).length == 0);
    }
}
