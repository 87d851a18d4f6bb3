package io.corvid.s3.archive.record;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.format.Survey;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One writer of an archive. Its owner hands it partitions and what a {@link Tap} reads of them, and calls {@link #tend}
 * after each read, at least every second. Where it goes on is found in the bucket, never in a group's offsets. It is
 * for one thread, but for {@link #trouble}.
 */
public final class Recorder implements AutoCloseable {
    /** For records that wait for their object, and again for those on their way. */
    private static final long BUDGET = 32 << 20;

    private static final Duration CONFIRMATION = Duration.ofSeconds(1);
    private static final Duration EXAMINATION = Duration.ofSeconds(5);

    private interface Step {
        void run() throws IOException;
    }

    private final Surveyor surveyor;
    private final Tap tap;
    private final Duration interval;
    private final Uploads uploads;
    private final Lanes lanes;
    private final SchemaCopier schemas;
    private final Timer confirmations = new Timer();
    private final Timer examinations = new Timer();
    private final Timer openings = new Timer();
    private final Timer surveys = new Timer();
    private final Map<Timer, IOException> failures = new ConcurrentHashMap<>();
    private final Map<TopicPartition, Range> unread = new HashMap<>();
    private @Nullable Survey survey;
    private boolean hurried;
    private volatile @Nullable IOException schemaTrouble;

    public Recorder(Surveyor surveyor, Tap tap) {
        this.surveyor = surveyor;
        this.tap = tap;
        // A record is to be in the bucket when the interval ends, not on its way.
        interval = Duration.ofMillis(surveyor.definition().flushMs() * 9 / 10);
        uploads = new Uploads(surveyor.archive());
        lanes = new Lanes(surveyor.archive(), surveyor.cluster(), tap, uploads);
        schemas = new SchemaCopier(surveyor.archive(), surveyor.cluster());
    }

    public void assign(Collection<TopicPartition> partitions) {
        lanes.hold(partitions);
        openings.makeDue();
    }

    /** Hands over what has been read of them. */
    public void revoke(Collection<TopicPartition> partitions) {
        attempt(
                confirmations,
                () -> seal(partitions.stream().filter(lanes.open()::containsKey).toList()));
        lanes.release(partitions);
    }

    /** {@code positions} are how far the tap has read, if it knows, which may be past markers and aborted records. */
    public void take(Map<TopicPartition, List<Item>> read, Map<TopicPartition, Long> positions) {
        Map<TopicPartition, Long> surprises = new HashMap<>();
        Set<TopicPartition> all = new HashSet<>(read.keySet());
        all.addAll(positions.keySet());
        for (TopicPartition partition : all) {
            List<Item> items = read.getOrDefault(partition, List.of());
            long first = items.isEmpty()
                    ? requireNonNull(positions.get(partition))
                    : items.get(0).offset();
            Optional.ofNullable(lanes.open().get(partition))
                    .filter(lane -> lane.isSurprisedBy(first))
                    .ifPresent(lane -> surprises.put(partition, first));
        }
        Set<TopicPartition> explained = new HashSet<>();
        if (!surprises.isEmpty()) {
            attempt(
                    examinations,
                    () -> explained.addAll(lanes.examine(surprises).keySet()));
        }
        long now = System.nanoTime();
        for (TopicPartition partition : all) {
            Lane lane = lanes.open().get(partition);
            if (lane != null && surprises.containsKey(partition) && !explained.contains(partition)) {
                tap.seek(partition, lane.next());
            } else if (lane != null) {
                lane.add(read.getOrDefault(partition, List.of()), now);
                lane.passed(positions.getOrDefault(partition, 0L), now);
            }
        }
    }

    /** Stores all that the partitions hold now as soon as it has been read. */
    public void hurry() {
        hurried = true;
        examinations.makeDue();
    }

    public void tend() throws InterruptedException {
        if (surveys.isDue()) {
            boolean done = attempt(surveys, () -> {
                follow(surveyor.recent());
                copySchemas();
            });
            surveys.waitFor(done ? interval : EXAMINATION);
        }
        if (!lanes.waiting().isEmpty() && openings.isDue()) {
            attempt(openings, this::open);
            openings.waitFor(CONFIRMATION);
        }
        if (examinations.isDue()) {
            examinations.waitFor(attempt(examinations, this::examine) ? EXAMINATION : CONFIRMATION);
        }
        boolean sealed = attempt(confirmations, () -> {
            if (confirmations.isDue()) {
                confirmations.waitFor(CONFIRMATION);
                lanes.confirm(where(lane -> !lane.isConfirmed()));
            }
            seal(due());
        });
        if (!sealed) {
            Thread.sleep(CONFIRMATION.toMillis());
        }
        lanes.setFlowing(uploads.await(BUDGET, CONFIRMATION) && sealed);
    }

    private boolean attempt(Timer kind, Step step) {
        try {
            step.run();
            failures.remove(kind);
            return true;
        } catch (IOException e) {
            failures.put(kind, e);
            return false;
        }
    }

    /** An archive that has been deleted begins again. */
    private void follow(Survey next) {
        if (survey != null && !survey.id().equals(next.id())) {
            lanes.hold(lanes.open().keySet());
            schemas.forget();
        }
        survey = next;
    }

    private void open() throws IOException {
        Survey known = survey;
        if (known != null) {
            Predicate<String> wanted = surveyor.definition().wanted(known.registry());
            List<TopicPartition> waiting = lanes.waiting().stream()
                    .filter(each -> wanted.test(each.topic()))
                    .toList();
            int before = lanes.open().size();
            if (!waiting.isEmpty() && lanes.begin(waiting, known)) {
                follow(surveyor.survey());
                lanes.begin(waiting.stream().filter(lanes.waiting()::contains).toList(), requireNonNull(survey));
            }
            if (lanes.open().size() > before) {
                hurry();
            }
        }
    }

    private void examine() throws IOException {
        Map<TopicPartition, Long> reading = new HashMap<>();
        lanes.open().forEach((partition, lane) -> reading.put(partition, lane.next()));
        Map<TopicPartition, Range> ranges = reading.isEmpty() ? Map.of() : lanes.examine(reading);
        Map<TopicPartition, Range> unreadBefore = Map.copyOf(unread);
        unread.clear();
        for (Map.Entry<TopicPartition, Range> held : ranges.entrySet()) {
            Lane lane = requireNonNull(lanes.open().get(held.getKey()));
            Range rest = new Range(lane.next(), held.getValue().end());
            if (hurried) {
                lane.hurryTo(rest.end());
            }
            // Markers that nobody has passed would count as lost once retention has removed them.
            if (rest.equals(unreadBefore.get(held.getKey())) && tap.isVoid(held.getKey(), rest)) {
                lane.passed(rest.end(), System.nanoTime());
            } else if (rest.start() < rest.end()) {
                unread.put(held.getKey(), rest);
            }
        }
        hurried = false;
    }

    private List<TopicPartition> where(Predicate<Lane> test) {
        return lanes.open().entrySet().stream()
                .filter(each -> test.test(each.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Past the budget the heaviest go too, since they make the largest objects. */
    private Set<TopicPartition> due() {
        long now = System.nanoTime();
        Set<TopicPartition> due = new HashSet<>(where(lane -> lane.isDue(now, interval)));
        long weight = lanes.open().values().stream().mapToLong(Lane::weight).sum();
        if (weight > BUDGET) {
            for (Map.Entry<TopicPartition, Lane> each : lanes.open().entrySet().stream()
                    .sorted(comparingLong(lane -> -lane.getValue().weight()))
                    .toList()) {
                if (weight > BUDGET * 3 / 4) {
                    due.add(each.getKey());
                    weight -= each.getValue().weight();
                }
            }
        }
        return due;
    }

    /** What is confirmed is stored even if the cluster has stopped answering. */
    private void seal(Collection<TopicPartition> partitions) throws IOException {
        if (partitions.isEmpty()) {
            return;
        }
        try {
            lanes.confirm(partitions);
            copySchemas();
        } finally {
            partitions.stream()
                    .flatMap(partition -> Stream.ofNullable(lanes.open().get(partition)))
                    .forEach(lane -> uploads.submit(lane.log(), lane.seal()));
        }
    }

    /** Records do not wait for schemas that cannot be had. */
    private void copySchemas() {
        try {
            if (surveyor.hasAnotherRegistry(requireNonNull(survey))) {
                follow(surveyor.survey());
            }
            Survey.Registry registry = requireNonNull(survey).registry();
            if (registry != null) {
                schemas.catchUp(registry);
            }
            schemaTrouble = null;
        } catch (IOException e) {
            schemaTrouble = e;
        }
    }

    /** Stores all that has been read, as far as that takes no longer than the limit. */
    public void flush(Duration limit) throws InterruptedException {
        attempt(confirmations, () -> seal(where(lane -> lane.isDue(System.nanoTime(), Duration.ZERO))));
        uploads.await(0, limit);
    }

    /** What to commit for each open partition. */
    public Map<TopicPartition, OffsetAndMetadata> receipts() {
        Map<TopicPartition, OffsetAndMetadata> receipts = new HashMap<>();
        lanes.open()
                .forEach((partition, lane) -> receipts.put(
                        partition, Receipts.of(requireNonNull(survey).id(), lane.log(), uploads.stored(lane.log()))));
        return receipts;
    }

    /** What holds the archive up at present. */
    public Optional<IOException> trouble() {
        return uploads.trouble()
                .or(() -> failures.values().stream().findAny())
                .or(() -> Optional.ofNullable(schemaTrouble));
    }

    @Override
    public void close() {
        uploads.close();
        schemas.close();
    }
}
