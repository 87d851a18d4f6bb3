package io.corvid.cluster;

import io.corvid.cluster.plan.Goal;
import io.corvid.cluster.plan.Move;
import io.corvid.cluster.plan.Plan;
import io.corvid.credentials.Nouns;
import io.corvid.credentials.Sizes;
import io.corvid.credentials.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A plan, for people. */
final class PlanText {
    private PlanText() {}

    static List<String> lines(Plan plan, Goal goal, boolean withMoves) {
        List<List<String>> brokers =
                new ArrayList<>(List.of(List.of("BROKER", "RACK", "REPLICAS", "LEADERS", "SIZE", "")));
        for (int i = 0; i < plan.before().size(); i++) {
            Plan.Share before = plan.before().get(i);
            Plan.Share after = plan.after().get(i);
            brokers.add(List.of(
                    Integer.toString(before.broker()),
                    before.rack(),
                    change(before.replicas(), after.replicas()),
                    change(before.leaders(), after.leaders()),
                    change(Sizes.of(before.bytes()), Sizes.of(after.bytes())),
                    goal.drained().contains(before.broker()) ? "stays empty until --fill " + before.broker() : ""));
        }
        List<String> lines = new ArrayList<>(Tables.lines(brokers));
        if (withMoves && !plan.moves().isEmpty()) {
            lines.add("");
            lines.addAll(Tables.lines(Stream.concat(
                            Stream.of(List.of("PARTITION", "REPLICAS", "TO COPY")),
                            plan.moves().stream()
                                    .map(move -> List.of(
                                            move.id().toString(),
                                            change(move.from(), move.to()),
                                            Sizes.of(move.bytes()))))
                    .toList()));
        }
        lines.add("");
        if (!plan.pinned().isEmpty()) {
            lines.add("Offline, being reassigned or with a replica that is down or cordoned, and so left alone: "
                    + Nouns.list("partition", plan.pinned()) + ".");
        }
        lines.add(summary(plan.moves()));
        return lines;
    }

    private static String summary(List<Move> moves) {
        return moves.isEmpty()
                ? "Nothing needs to move."
                : "To move: "
                        + Nouns.count(
                                moves.stream()
                                        .mapToInt(move -> move.receivers().size())
                                        .sum(),
                                "replica") + " of "
                        + Sizes.of(moves.stream().mapToLong(Move::bytes).sum()) + " in all, and the lead alone of "
                        + Nouns.count(
                                moves.stream()
                                        .filter(move -> move.receivers().isEmpty())
                                        .count(),
                                "partition") + ".";
    }

    private static String change(Object before, Object after) {
        return before.equals(after) ? before.toString() : before + " -> " + after;
    }
}
