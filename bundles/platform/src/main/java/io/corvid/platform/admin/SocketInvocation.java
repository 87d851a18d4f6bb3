package io.corvid.platform.admin;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.secret.Secrets;
import io.corvid.boot.AdminConversation;
import io.corvid.boot.AdminConversation.Kind;
import io.corvid.boot.AdminConversation.Reply;
import io.corvid.boot.AdminConversation.Request;
import io.corvid.platform.OsUser;
import io.corvid.platform.Undisclosed;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;

/** A command's view of its conversation on the admin socket. */
final class SocketInvocation implements Invocation {
    private final Request request;
    private final AdminConversation user;
    private final List<String> arguments;
    private final OsUser caller;
    private final AuditLog audit;
    private final Secrets secrets;
    private boolean userLeft;

    SocketInvocation(
            Request request,
            List<String> arguments,
            OsUser caller,
            AdminConversation user,
            AuditLog audit,
            Secrets secrets) {
        this.secrets = secrets;
        this.request = request;
        this.arguments = arguments;
        this.caller = caller;
        this.user = user;
        this.audit = audit;
    }

    @Override
    public List<String> arguments() {
        return arguments;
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
        send(new Reply(Kind.PROGRESS, secrets.redact(activity)));
    }

    @Override
    public Act sign(Act act) {
        return caller.sign(act, "admin-socket");
    }

    @Override
    public void audited(Act act, Change change) throws CommandException {
        Act intended = sign(act);
        AuditLog.Entry entry = audit.beginEssential(List.of(intended)).join();
        Act ended = intended;
        try {
            ended = change.make(intended).ended(Outcome.SUCCESS, null);
        } catch (CommandException e) {
            boolean unsure = e.getCause() instanceof InterruptedIOException;
            String error =
                    e.getCause() instanceof Undisclosed code ? code.getMessage() : secrets.redact(e.getMessage());
            ended = intended.ended(unsure ? Outcome.UNKNOWN : Outcome.FAILURE, error);
            throw e;
        } finally {
            entry.finish(List.of(ended)).join();
        }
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
