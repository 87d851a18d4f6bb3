package io.corvid.itests.support;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One answer of {@code /metrics}. */
public record Scrape(String text) {
    public static Scrape of(Node node) {
        HttpResponse<String> answer = node.http("/metrics");
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return new Scrape(answer.body());
    }

    /** Scrapes until the metric's series with these labels have just these values. */
    public static void await(Node node, String metric, Map<String, ?> labels, double... values) {
        Poll.eventually()
                .pollInterval(Duration.ofMillis(200))
                .untilAsserted(() -> assertThat(of(node).values(metric, labels))
                        .as(metric + labels)
                        .containsExactlyInAnyOrderElementsOf(
                                Arrays.stream(values).boxed().toList()));
    }

    public List<Double> values(String metric, Map<String, ?> labels) {
        return series(metric)
                .filter(line -> labels.entrySet().stream()
                        .map(label -> label.getKey() + "=\"" + label.getValue() + "\"")
                        .allMatch(label -> line.contains("{" + label) || line.contains("," + label)))
                .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' '))))
                .toList();
    }

    public double value(String metric, Map<String, ?> labels) {
        List<Double> values = values(metric, labels);
        assertThat(values).as(metric + labels).hasSize(1);
        return values.get(0);
    }

    public Stream<String> series(String metric) {
        return text.lines().filter(line -> line.startsWith(metric + "{") || line.startsWith(metric + " "));
    }

    /** Of the metrics that have a series. */
    public Set<String> names() {
        return text.lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("[{ ]", 2)[0])
                .collect(toCollection(TreeSet::new));
    }

    public void assertPassesPromtool() {
        Path file = Project.scratch("scrape").resolve("metrics.txt");
        Unchecked.run(() -> Files.writeString(file, text));
        Program.run("bash", "-c", "promtool check metrics < \"$0\"", file).assertSucceeded();
    }
}
