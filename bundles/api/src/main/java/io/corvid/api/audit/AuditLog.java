package io.corvid.api.audit;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;

/** The node's audit journal, for the bundles that change things. It is thread-safe, and no method waits. */
@ProviderType
public interface AuditLog {
    /** The principal of what the node does by itself. No client can have it. */
    String NODE = "Corvid:node";

    /** Successful reads of a topic; recorded only for chosen topics. */
    String TOPIC_READ = "topic.read";

    /** Successful writes to a topic; recorded only for chosen topics. */
    String TOPIC_WRITE = "topic.write";

    /** Successful logins; recorded only when switched on. */
    String LOGIN = "login.success";

    /** The one detail in which acts may differ and still be summarised together. The summary has its last value. */
    String LATEST = "latest";

    /** Changes that are about to be made, and are on disk. */
    @ProviderType
    interface Entry {
        /**
         * Records what really happened, in place of what was intended. Call it once; without that, the intended acts
         * are reported as unknown after five minutes or a restart.
         *
         * @return a future that completes when the events are on disk, or have been counted as lost
         */
        CompletableFuture<Void> finish(List<Act> acts);
    }

    /**
     * Writes down what is about to be done. Do it only once the future has completed. The future fails with an {@link
     * IOException}, whose message is for the user, if the journal is full and the changes must not be made.
     */
    CompletableFuture<Entry> begin(List<Act> intended);

    /** Like {@link #begin}, but never refuses: for the admin socket, and what the node cannot work without. */
    CompletableFuture<Entry> beginEssential(List<Act> intended);

    /**
     * Records something that may happen very often. The first of its kind is written within a second, and repeats are
     * counted and written as one event.
     */
    void summarise(Act act);

    /** Whether any act of this type is recorded. It is cheap, and saves building one in vain. */
    boolean records(String type);

    /** Whether acts of this type on this resource are recorded. */
    boolean records(String type, String subject);
}
