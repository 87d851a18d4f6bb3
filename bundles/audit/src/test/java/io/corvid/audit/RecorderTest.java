package io.corvid.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditEvent;
import io.corvid.api.audit.AuditProvider;
import io.corvid.api.audit.Outcome;
import io.corvid.api.command.CommandException;
import io.corvid.audit.journal.AuditDirectory;
import io.corvid.audit.journal.Bookmarks;
import io.corvid.audit.journal.Verifier;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The journal with its real threads and files, and providers that misbehave. */
@Timeout(120)
class RecorderTest {
    private static final int CAP = 64 << 10;

    private final List<AuditEvent> received = new CopyOnWriteArrayList<>();
    private final List<Delivery> deliveries = new ArrayList<>();
    private volatile AuditSettings settings;
    private volatile boolean down = true;
    private AuditDirectory directory;
    private Progress progress;
    private Recorder recorder;

    @BeforeEach
    void open(@TempDir Path data) throws Exception {
        directory = AuditDirectory.under(data);
        configure("reject");
        progress = new Progress(new Bookmarks(directory));
        recorder = new Recorder(() -> settings, progress, Clock.systemUTC());
        recorder.start(new Ledger(directory, progress, () -> settings, Optional::empty, 1));
        deliver("siem", batch -> {
            if (down) {
                throw new IOException("the collector is down");
            }
            received.addAll(batch);
        });
    }

    @AfterEach
    void close() throws InterruptedException {
        for (Delivery delivery : deliveries) {
            delivery.stop();
        }
        recorder.flush(true, Duration.ofSeconds(30));
    }

    private void configure(String whenFull) throws CommandException {
        settings =
                AuditSettings.of(Map.of(AuditSettings.MAX_BYTES, Integer.toString(CAP), "corvid.audit.full", whenFull));
    }

    private void deliver(String name, AuditProvider provider) {
        Delivery delivery = new Delivery(name, provider, directory, progress, event -> true);
        deliveries.add(delivery);
        delivery.start("a.bundle");
    }

    private boolean create(String topic, boolean essential) {
        Act act = Act.of("topic.create", topic);
        return recorder.begin(List.of(act), essential)
                .thenCompose(entry -> entry.finish(List.of(act.ended(Outcome.SUCCESS, null))))
                .handle((written, refusal) -> refusal == null)
                .join();
    }

    private List<String> fill() {
        return IntStream.range(0, 1000)
                .mapToObj(i -> "t" + i)
                .takeWhile(topic -> create(topic, false))
                .toList();
    }

    private static void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.interrupted()).as("timed out").isFalse();
            LockSupport.parkNanos(10_000_000);
        }
    }

    private void recover() {
        down = false;
        deliveries.forEach(Delivery::nudge);
        until(() -> progress.backlog("siem") == 0);
    }

    private List<String> created() {
        return received.stream()
                .filter(event -> event.type().equals("topic.create"))
                .map(AuditEvent::subject)
                .toList();
    }

    private long bytesOnDisk() {
        return Stream.of(directory.journal().toFile().listFiles())
                .mapToLong(File::length)
                .sum();
    }

    @Test
    void aFullJournalRefusesChangesButNotTheAdminSocketAndNamesTheCause() {
        List<String> made = fill();

        assertThat(made).hasSizeBetween(50, 999);
        assertThat(create("repair", true)).isTrue();
        assertThat(bytesOnDisk()).isLessThan(CAP);
        until(() -> recorder.health().detail().startsWith("The provider siem has not taken"));
        assertThat(recorder.health().detail()).contains("the collector is down", "refused");

        recover();
        assertThat(created()).startsWith(made.toArray(String[]::new)).hasSize(made.size() + 1);
        assertThat(create("again", false)).isTrue();
    }

    @Test
    void permitCountsEachLostEventAndRecordsTheCountLater() throws CommandException {
        fill();
        configure("permit");

        assertThat(List.of(create("x", false), create("y", false), create("z", false)))
                .containsOnly(true);

        until(() -> recorder.health().detail().contains("Events lost: 3."));
        recover();
        until(() -> received.stream()
                .anyMatch(event ->
                        event.type().equals("audit.lost") && event.toJson().contains("\"count\":3")));
    }

    @Test
    void strangersCannotFillIt() throws InterruptedException {
        for (int round = 0; round < 30; round++) {
            for (int i = 0; i < 1000; i++) {
                recorder.summarise(Act.of("access.denied", "x".repeat(500) + i)
                        .by("User:" + i, "::1")
                        .ended(Outcome.DENIED, null));
            }
            recorder.flush(false, Duration.ofSeconds(30));
        }

        assertThat(create("wanted", false)).isTrue();
        assertThat(bytesOnDisk()).isLessThan(CAP);
    }

    @Test
    void aDamagedRecordIsSetAsideAndAllOthersArrive() throws Exception {
        List<String> made = new ArrayList<>(fill());
        Path file;
        try (Stream<Path> segments = Files.list(directory.journal())) {
            file = segments.sorted().toList().get(3);
        }
        String text = Files.readString(file);
        String victim = text.replaceAll("(?s).*?\"subject\":\"(\\w+)\".*", "$1");
        Files.writeString(file, text.replace('"' + victim + '"', "\"???\""));

        recover();

        made.remove(victim);
        assertThat(created()).isEqualTo(made);
        assertThat(new Bookmarks(directory).damage()).get().asString().endsWith(": 1.");
    }

    @Test
    void whatIsDeliveredIsTrimmedAndTheRestStillVerifies() throws IOException {
        recover();
        for (int i = 0; i < 300; i++) {
            assertThat(create("t" + i, false)).isTrue();
            until(() -> progress.backlog("siem") == 0);
        }

        assertThat(created()).hasSize(300);
        assertThat(bytesOnDisk()).isLessThan(CAP);
        assertThat(Verifier.verify(directory).faults()).isEmpty();
    }

    @Test
    void aProviderThatHangsDelaysOnlyItselfAndIsReleasedWithItsCount() {
        CompletableFuture<Void> never = new CompletableFuture<>();
        deliver("stuck", batch -> never.join());
        create("a", false);
        create("b", false);

        recover();

        assertThat(created()).containsExactly("a", "b");
        assertThat(progress.releaseAllBut(Set.of())).isEqualTo(Map.of("siem", 0L, "stuck", 2L));
        never.complete(null);
    }

    @Test
    void aChangeThatNeverEndedIsUnknown() throws Exception {
        recorder.begin(List.of(Act.of("topic.create", "orders")), false).join();

        recorder.flush(true, Duration.ofSeconds(30));

        recover();
        assertThat(received).map(AuditEvent::subject, AuditEvent::outcome).containsExactly(tuple("orders", "unknown"));
    }

    @Test
    void aSmallRequestThatWouldMakeHugeEventsIsRefused() {
        Act act = Act.of("group.offsets.delete", "g".repeat(32_000)).with("topic", "t".repeat(32_000));

        assertThat(recorder.begin(Collections.nCopies(20_000, act), false))
                .failsWithin(Duration.ZERO)
                .withThrowableThat()
                .withMessageContaining("Split it");
    }

    @Test
    void ifItsThreadDiesChangesAreRefusedAndTheAdminSocketIsNotHeldUp() {
        AuditSettings good = settings;
        settings = null;
        until(() -> recorder.health().detail().contains("It has stopped"));
        settings = good;

        assertThat(create("refused", false)).isFalse();
        assertThat(create("stop", true)).isTrue();
    }
}
