package io.corvid.api.command;

import java.nio.file.Path;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** One run of a {@link Command}. Use it from one thread at a time. Output to a user who has left is dropped. */
@ProviderType
public interface Invocation {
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
}
