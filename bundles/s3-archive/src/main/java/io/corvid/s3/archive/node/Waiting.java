package io.corvid.s3.archive.node;

import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.Tables;
import io.corvid.s3.archive.record.Timer;
import java.time.Duration;
import java.util.Optional;

/** A command's wait for work that goes on without it. It tells the user what happens, each thing once. */
final class Waiting {
    private static final Duration GLANCE = Duration.ofMillis(100);
    private static final Duration NEWS = Duration.ofSeconds(2);

    private final Overseer overseer;
    private final Invocation user;
    private final Timer news = new Timer();
    private String shown = "";
    private boolean troubled;

    Waiting(Overseer overseer, Invocation user) {
        this.overseer = overseer;
        this.user = user;
    }

    /** A trouble goes to standard output too, since a script that hangs should say why. */
    void pause(String activity, Optional<String> trouble) throws CommandException, InterruptedException {
        if (overseer.isStopping()) {
            throw new CommandException("The node, or its feature s3-archive, is stopping. The work goes on when it is "
                    + "back: run this again to wait for it.");
        }
        if (trouble.isPresent() && !troubled && !user.wantsJson()) {
            user.print("Waiting: " + Tables.plain(trouble.get()) + ".");
        }
        troubled |= trouble.isPresent();
        if (news.isDue() && !activity.equals(shown)) {
            news.waitFor(NEWS);
            shown = activity;
            user.progress(activity);
        }
        Thread.sleep(GLANCE.toMillis());
    }
}
