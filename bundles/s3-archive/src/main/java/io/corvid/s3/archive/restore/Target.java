package io.corvid.s3.archive.restore;

import io.corvid.api.audit.Act;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.guard.AuditedWork;
import io.corvid.transfer.journal.Journal;
import java.io.IOException;
import java.util.List;

/**
 * The cluster to restore to.
 *
 * @param journal holds the restore's claims
 * @param witness audits the changes of schemas and policies, of which the cluster's own events say too little
 */
public record Target(Cluster cluster, Journal journal, Witness witness) {
    /** Runs work that does these acts. */
    public interface Witness {
        Witness NONE = (acts, work) -> work.run();

        void run(List<Act> acts, AuditedWork.Work work) throws IOException;
    }
}
