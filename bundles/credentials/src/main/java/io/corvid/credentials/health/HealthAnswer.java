package io.corvid.credentials.health;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.Options;
import io.corvid.credentials.Tables;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * One look at a cluster by {@code corvid cluster health}, be it Kafka's or ZooKeeper's.
 *
 * @param report what {@code --json} prints
 * @param lines what is printed otherwise
 * @param amiss why the command fails, if it does
 */
public record HealthAnswer(Object report, List<String> lines, List<String> amiss) {
    private static final Duration POLL = Duration.ofMillis(500);

    /**
     * The answer to a question.
     *
     * @param judged false if this node cannot tell, so that another must be asked
     * @param order in which to restart the nodes
     */
    public record Verdict(boolean yes, boolean judged, List<String> obstacles, List<Integer> order) {}

    /** Looks once. */
    public interface Look {
        HealthAnswer take() throws CommandException;
    }

    public static HealthAnswer of(boolean judged, List<String> obstacles, List<Integer> order, String yes) {
        return new HealthAnswer(
                new Verdict(obstacles.isEmpty(), judged, obstacles, order),
                obstacles.isEmpty() ? List.of(yes) : List.of(),
                obstacles);
    }

    /** Looks until all is well or the time of {@code --wait} is up, and prints the last answer. */
    public static void give(Invocation user, Look look) throws CommandException {
        Instant deadline =
                Instant.now().plusSeconds(Options.number(user, "wait").orElse(0));
        HealthAnswer answer = look.take();
        while (!answer.amiss.isEmpty() && Instant.now().isBefore(deadline) && answer.mayImprove(user)) {
            user.progress(Tables.plain(String.join(" ", answer.amiss)) + " Waiting");
            LockSupport.parkNanos(POLL.toNanos());
            answer = look.take();
        }
        (user.wantsJson()
                        ? List.of(new ObjectMapper().valueToTree(answer.report).toString())
                        : answer.lines)
                .forEach(user::print);
        if (!answer.amiss.isEmpty()) {
            throw new CommandException(Tables.plain(String.join(" ", answer.amiss)));
        }
    }

    /**
     * A node that cannot tell about a restart may never come to, and another can tell at once. What is in the way of
     * all restarts lasts, once the cluster has answered.
     */
    private boolean mayImprove(Invocation user) {
        if (report instanceof Verdict verdict && Options.isOn(user, "may-roll")) {
            return verdict.judged() && verdict.order().isEmpty();
        }
        return !(report instanceof Verdict verdict) || verdict.judged() || !Options.isOn(user, "may-stop");
    }
}
