package io.corvid.transfer.guard;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Records in this node's journal what it changes on a cluster, which need not be its own.
 *
 * @param signature adds who acts
 */
public record AuditedWork(AuditLog audit, Cluster target, UnaryOperator<Act> signature) {
    /** A change of the target. */
    public interface Work {
        void run() throws IOException;
    }

    public void run(List<Act> acts, Work work) throws IOException {
        List<Act> signed = acts.stream().map(signature).toList();
        AuditLog.Entry entry =
                target.await("audit its change", audit.begin(signed), System.nanoTime() + Cluster.LIMIT.toNanos());
        Outcome outcome = Outcome.UNKNOWN;
        String error = null;
        try {
            work.run();
            outcome = Outcome.SUCCESS;
        } catch (IOException e) {
            boolean unanswered =
                    e instanceof InterruptedIOException || (e instanceof ClusterException to && to.isUnanswered());
            outcome = unanswered ? Outcome.UNKNOWN : Outcome.FAILURE;
            error = e.getMessage();
            throw e;
        } finally {
            finish(entry, signed, outcome, error);
        }
    }

    private static void finish(AuditLog.Entry entry, List<Act> acts, Outcome outcome, @Nullable String error) {
        entry.finish(acts.stream().map(act -> act.ended(outcome, error)).toList());
    }
}
