package io.corvid.api.command;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A command that {@code corvid NAME ARGUMENT...} runs inside the node. Publish it as a service with the
 * {@value #NAME} property. When two services claim a name, the older one keeps it.
 *
 * <p>Each call has a thread of its own and may block; calls may overlap. Only the node's operating system user, and
 * root, can make one.
 */
@ConsumerType
public interface Command {
    /** The service property that holds the word that users type, or two words with a space between them. */
    String NAME = "corvid.command";

    /**
     * Runs the command. Returning is success; any exception makes the command line exit with a failure.
     *
     * @throws CommandException with a message for the user; other exceptions are also logged as defects
     */
    void run(Invocation invocation) throws CommandException;
}
