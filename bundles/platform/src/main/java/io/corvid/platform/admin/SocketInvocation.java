package io.corvid.platform.admin;

import io.corvid.api.command.Invocation;
import io.corvid.boot.AdminConversation;
import io.corvid.boot.AdminConversation.Kind;
import io.corvid.boot.AdminConversation.Reply;
import io.corvid.boot.AdminConversation.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A command's view of its conversation on the admin socket. */
final class SocketInvocation implements Invocation {
    private final Request request;
    private final AdminConversation user;
    private boolean userLeft;

    SocketInvocation(Request request, AdminConversation user) {
        this.request = request;
        this.user = user;
    }

    @Override
    public List<String> arguments() {
        return request.words().subList(1, request.words().size());
    }

    @Override
    public boolean wantsJson() {
        return request.json();
    }

    @Override
    public Path workingDirectory() {
        return request.workingDirectory();
    }

    @Override
    public void print(String line) {
        send(new Reply(Kind.OUTPUT, line));
    }

    @Override
    public void progress(String activity) {
        send(new Reply(Kind.PROGRESS, activity));
    }

    /** A change goes on to its end when the user presses Ctrl-C. */
    private void send(Reply reply) {
        try {
            if (!userLeft) {
                user.send(reply);
            }
        } catch (IOException e) {
            userLeft = true;
        }
    }
}
