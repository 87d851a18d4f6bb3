package io.corvid.mirror.command;

import io.corvid.mirror.command.FlowStatus.Findings;
import io.corvid.mirror.position.Standing.Lag;
import io.corvid.transfer.report.Page;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What {@code corvid mirror failover} did, or would do. The names are those of its JSON.
 *
 * @param inForce the policies and rights that it has put in force
 */
public record FailoverReport(
        String flow, boolean dryRun, Missing missing, List<Move> groups, List<String> inForce, Findings findings) {

    /**
     * What the source had at its last survey, and the target lacks.
     *
     * @param silence why the source does not answer, if it does not
     */
    public record Missing(@Nullable String silence, String surveyedAt, long records, List<Lag> partitions) {}

    List<String> failedGroups() {
        return groups.stream()
                .filter(move -> move.action() == Move.Action.FAILED)
                .map(Move::group)
                .toList();
    }

    void writeTo(Page page) {
        page.line(
                (dryRun
                        ? "A failover of " + flow + " would do this. Nothing was changed."
                        : flow + " has failed over."));
        if (missing.silence() != null) {
            page.line(missing.silence());
        }
        page.table(
                        List.of("GROUP", "OFFSETS", "READS AGAIN, AT MOST"),
                        groups,
                        move -> List.of(
                                move.group(),
                                move.action().name().toLowerCase(Locale.ROOT),
                                move.reason() == null ? move.again() : move.reason()))
                .table(
                        ReaderTable.HEADINGS,
                        groups.stream()
                                .flatMap(move -> move.positions().stream())
                                .toList(),
                        ReaderTable::cells)
                .line("")
                .line(
                        missing.records() == 0
                                ? "The target has all that the source had at " + missing.surveyedAt() + "."
                                : "The target lacks up to " + missing.records() + " records that the source had at "
                                        + missing.surveyedAt() + ":");
        missing.partitions()
                .forEach(lag -> page.line("  " + lag.topic() + "-" + lag.partition() + ", offsets " + lag.from()
                        + " to " + (lag.from() + lag.records() - 1)));
        if (missing.silence() != null) {
            page.line("What the source took after that time, and was not mirrored, cannot be known from here.");
        }
        page.list(dryRun ? "It would put in force:" : "Now in force:", inForce)
                .list("Losses:", findings.losses())
                .list("Differences:", findings.differences());
    }
}
