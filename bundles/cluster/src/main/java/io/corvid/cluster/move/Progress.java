package io.corvid.cluster.move;

import static java.util.stream.Collectors.toSet;

import io.corvid.cluster.plan.Move;
import io.corvid.cluster.state.Disks;
import io.corvid.cluster.state.Surveyor;
import io.corvid.credentials.Nouns;
import io.corvid.credentials.Sizes;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How far the latest job is, as {@code corvid cluster rebalance --status --json} prints it. The numbers are those of a
 * running job's present round.
 *
 * @param detail why it waits or has failed
 */
public record Progress(
        String stage,
        String cause,
        long throttle,
        int moves,
        int movesDone,
        long bytes,
        long bytesDone,
        Set<Integer> drained,
        String detail) {
    public static final Progress NONE = new Progress("none", "", 0, 0, 0, 0, 0, Set.of(), "");

    public static Progress of(Job job, Jobs jobs, Surveyor surveyor) throws IOException {
        String stage = job.stage().name().toLowerCase(Locale.ROOT);
        long throttle = jobs.wishFor(job).throttle();
        Set<Integer> drained = jobs.drained(surveyor.members().nodes());
        if (!job.isRunning()) {
            return new Progress(stage, job.cause(), throttle, 0, 0, 0, 0, drained, job.failure());
        }
        Standing standing = Round.standing(surveyor, job);
        Set<Integer> live = surveyor.liveBrokers();
        Disks disks = surveyor.disks(standing.flying().stream()
                .flatMap(move -> move.receivers().stream())
                .filter(live::contains)
                .collect(toSet()));
        long copied = standing.flying().stream()
                .flatMapToLong(move -> move.receivers().stream()
                        .mapToLong(broker -> Math.min(move.size(), disks.size(broker, move.id()))))
                .sum();
        List<Move> over = Stream.concat(standing.arrived().stream(), standing.overtaken().stream())
                .toList();
        Set<Integer> awaited = standing.awaited(live);
        String detail = job.moves().isEmpty()
                ? "What is left is offline, being reassigned, or has a replica that is down or cordoned"
                : awaited.isEmpty() ? "" : "It waits for " + Nouns.list("broker", awaited) + " to return";
        return new Progress(
                stage,
                job.cause(),
                throttle,
                job.moves().size(),
                over.size(),
                bytes(job.moves()),
                bytes(over) + copied,
                drained,
                detail);
    }

    private static long bytes(List<Move> moves) {
        return moves.stream().mapToLong(Move::bytes).sum();
    }

    public String sentence() {
        String state = switch (stage) {
            case "none" -> "No rebalance has run";
            case "running" ->
                "Moved " + movesDone + " of " + Nouns.count(moves, "partition") + ", and " + Sizes.of(bytesDone)
                        + " of " + Sizes.of(bytes) + " at up to " + Sizes.of(throttle) + "/s";
            case "failed" -> "The rebalance for " + cause + " has failed";
            default -> "The rebalance for " + cause + " is " + stage;
        };
        return state + (detail.isEmpty() ? "" : ". " + detail);
    }
}
