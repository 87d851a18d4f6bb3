package io.corvid.s3.archive.format;

import static java.util.Comparator.comparingLong;

import io.corvid.s3.BucketException;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What reading all of an archive has found. The names are those of its JSON. */
public record Verification(
        String archive, long objects, long records, long bytes, List<String> faults, List<String> gaps) {
    private record Finding(
            long records, @Nullable String fault, @Nullable String gap) {}

    public static Verification of(Archive archive, Consumer<String> progress) throws IOException {
        Survey survey = archive.requireSurvey();
        List<Holding> all = new ArrayList<>();
        List<String> gaps = new ArrayList<>();
        List<List<Holding>> byTopic = Parallel.map(survey.topics(), topic -> Holding.of(archive, topic));
        for (int i = 0; i < byTopic.size(); i++) {
            all.addAll(byTopic.get(i));
            gaps.addAll(cutOff(survey.topics().get(i), byTopic.get(i)));
        }
        Survey.Registry registry = survey.registry();
        if (registry != null) {
            all.add(Holding.of(archive, registry));
        }
        List<Map.Entry<Holding, Piece>> objects = all.stream()
                .flatMap(holding -> holding.sizes().keySet().stream()
                        .filter(piece ->
                                !piece.isGap() || holding.chain().gaps().contains(piece))
                        .sorted(comparingLong(Piece::from))
                        .map(piece -> Map.entry(holding, piece)))
                .toList();
        AtomicLong done = new AtomicLong();
        List<Finding> findings = Parallel.map(objects, object -> {
            Finding finding = examine(archive, object.getKey().log(), object.getValue());
            synchronized (done) {
                long percent = 100 * done.incrementAndGet() / objects.size();
                if (percent / 10 != 100 * (done.get() - 1) / objects.size() / 10) {
                    progress.accept("Read " + percent + "% of " + objects.size() + " objects");
                }
            }
            return finding;
        });
        Stream<String> missing = all.stream()
                .flatMap(holding ->
                        holding.chain().missing().stream().map(range -> holding.describeMissing(archive, range)));
        findings.forEach(finding -> Optional.ofNullable(finding.gap()).ifPresent(gaps::add));
        return new Verification(
                archive.name(),
                objects.size() + 1L,
                findings.stream().mapToLong(Finding::records).sum(),
                all.stream()
                        .flatMap(holding -> holding.sizes().values().stream())
                        .mapToLong(size -> size)
                        .sum(),
                Stream.concat(missing, findings.stream().flatMap(finding -> Stream.ofNullable(finding.fault())))
                        .toList(),
                gaps);
    }

    /** What a topic still held when it was deleted. */
    public static List<String> cutOff(Survey.Topic topic, List<Holding> holdings) {
        return IntStream.range(
                        0,
                        topic.state() == Survey.State.DELETED
                                ? topic.partitions().size()
                                : 0)
                .filter(number -> topic.partitions().get(number).end()
                        > holdings.get(number).chain().end())
                .mapToObj(number -> Chain.describe(
                                topic.log(number),
                                new Range(
                                        holdings.get(number).chain().end(),
                                        topic.partitions().get(number).end()))
                        + " were deleted with their topic before they were archived")
                .toList();
    }

    private static Finding examine(Archive archive, Log log, Piece piece) throws IOException {
        try {
            return piece.isGap()
                    ? new Finding(0, null, Chain.describe(log, piece.range()) + " " + archive.reasonFor(log, piece))
                    : new Finding(archive.read(log, piece).size(), null, null);
        } catch (BucketException e) {
            if (isFault(e)) {
                return new Finding(0, e.getMessage(), null);
            }
            throw e;
        }
    }

    /** Whether it is the object that is wrong, and not the way to it. */
    public static boolean isFault(BucketException failure) {
        return failure.is(BucketException.Kind.MISSING) || failure.is(BucketException.Kind.DAMAGED);
    }
}
