package io.corvid.credentials.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.api.cluster.Membership;
import io.corvid.api.command.CommandException;
import io.corvid.credentials.Nouns;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;

/** Keeps a policy from being stored in a cluster that would enforce it only in part. */
public final class StockNodes {
    /** A node of Corvid's says that it is one just after it has registered. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private StockNodes() {}

    /** Those that are still not known to run Corvid after a moment. */
    public static Set<Integer> of(Membership members) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!members.stockNodes().isEmpty() && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(MILLISECONDS.toNanos(50));
        }
        return new TreeSet<>(members.stockNodes());
    }

    /** {@code what} is such as "a record policy". */
    public static void refuse(Membership members, String what) throws CommandException {
        Set<Integer> stock = of(members);
        if (!stock.isEmpty()) {
            throw new CommandException("Nothing was changed, since stock Kafka would not enforce " + what
                    + ", and it runs on " + Nouns.list("node", stock)
                    + ". Convert every node first. 'corvid cluster remove ID' forgets one that is gone for good.");
        }
    }
}
