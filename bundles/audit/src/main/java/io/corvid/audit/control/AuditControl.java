package io.corvid.audit.control;

import io.corvid.api.command.CommandException;
import io.corvid.api.health.Health;
import java.util.Map;
import java.util.Set;

/** The journal's life cycle. */
public interface AuditControl {
    /** The configuration that holds the journal's settings. */
    String PID = "corvid.audit";

    /** Opens the journal, and records what the last process left unfinished. Until then, acts wait. */
    void open(Map<String, String> settings) throws CommandException;

    /** Refuses settings that {@link #configure} would not take. */
    void check(Map<String, String> settings) throws CommandException;

    void configure(Map<String, String> settings) throws CommandException;

    /** Releases the cursors of the providers of all other bundles. */
    void keepProvidersOf(Set<String> bundles);

    /** Writes the summaries that are open, and gives the providers a few seconds to take everything. */
    void flush() throws InterruptedException;

    /** The journal's state and each provider's, by name. */
    Map<String, Health> health();
}
