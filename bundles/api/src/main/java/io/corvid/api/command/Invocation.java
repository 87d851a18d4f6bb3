package io.corvid.api.command;

import io.corvid.api.audit.Act;
import java.nio.file.Path;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/** One run of a {@link Command}. Use it from one thread at a time. Output to a user who has left is dropped. */
@ProviderType
public interface Invocation {
    /** Work that changes something. It returns its act, with whatever details it has learnt. */
    @ConsumerType
    interface Change {
        Act make(Act intended) throws CommandException;
    }

    /** The words after the command's name, without {@code --data} and {@code --json}. */
    List<String> arguments();

    /** Whether the user gave {@code --json}. */
    boolean wantsJson();

    /** The directory against which the user's relative paths resolve. */
    Path workingDirectory();

    /** Writes a line to the user's standard output. */
    void print(String line);

    /** Tells a user at a terminal what the command is waiting for. */
    void progress(String activity);

    /** Returns the act as done by this command's operating system user. */
    Act sign(Act act);

    /**
     * Writes the act to the audit journal in this user's name, makes the change, and writes its outcome. A failure's
     * message goes into the event; one caused by an {@link java.io.InterruptedIOException} makes the outcome unknown.
     */
    void audited(Act act, Change change) throws CommandException;
}
