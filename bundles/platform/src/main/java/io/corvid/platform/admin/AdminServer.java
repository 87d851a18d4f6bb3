package io.corvid.platform.admin;

import static java.util.Comparator.comparing;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.secret.Secrets;
import io.corvid.boot.AdminConversation;
import io.corvid.boot.AdminConversation.Kind;
import io.corvid.boot.AdminConversation.Reply;
import io.corvid.boot.AdminConversation.Request;
import io.corvid.boot.AdminSocket;
import io.corvid.boot.IoErrors;
import io.corvid.boot.Launch;
import io.corvid.platform.NodeManager;
import io.corvid.platform.OsUser;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the {@link Command} services for whoever can open the admin socket. */
@Component(immediate = true)
public final class AdminServer {
    private static final Logger LOG = LoggerFactory.getLogger(AdminServer.class);
    private static final int MOST_CONVERSATIONS = 64;

    private final ServerSocketChannel socket;
    private final AuditLog audit;
    private final Secrets secrets;
    private final Semaphore conversations = new Semaphore(MOST_CONVERSATIONS);
    private final Map<ServiceReference<Command>, Command> commands = new ConcurrentHashMap<>();

    /** The reference to the manager keeps the socket shut until the built-in commands exist. */
    @Activate
    public AdminServer(
            @Reference Launch launch,
            @Reference NodeManager manager,
            @Reference AuditLog audit,
            @Reference Secrets secrets)
            throws IOException {
        this.secrets = secrets;
        this.audit = audit;
        try {
            socket = AdminSocket.listen(launch.data());
        } catch (IOException e) {
            launch.abort()
                    .accept("Cannot open the admin socket: " + IoErrors.describe(e)
                            + ". Give --data a directory of this user's on a local file system.");
            throw e;
        }
    }

    @Activate
    void activate() {
        start("corvid-admin", this::accept);
    }

    /** Lets answers that are on their way out, such as that to {@code stop}, arrive. */
    @Deactivate
    void deactivate() throws IOException, InterruptedException {
        socket.close();
        if (!conversations.tryAcquire(MOST_CONVERSATIONS, 2, SECONDS)) {
            LOG.debug("A command is still running");
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addCommand(Command command, ServiceReference<Command> reference) {
        commands.put(reference, command);
    }

    void removeCommand(ServiceReference<Command> reference) {
        commands.remove(reference);
    }

    private void accept() {
        while (socket.isOpen()) {
            try {
                SocketChannel channel = socket.accept();
                conversations.acquireUninterruptibly();
                start("corvid-command", () -> converse(channel));
            } catch (ClosedChannelException stopping) {
                return;
            } catch (IOException e) {
                LOG.warn("The admin socket cannot accept: {}", e.toString());
                LockSupport.parkNanos(SECONDS.toNanos(1));
            }
        }
    }

    private void converse(SocketChannel channel) {
        try (channel) {
            AdminConversation user = new AdminConversation(channel);
            try {
                Request request = user.readRequest();
                user.send(run(request, new OsUser(AdminSocket.userOf(channel), request.sudoCaller()), user));
            } catch (ProtocolException e) {
                user.send(new Reply(Kind.FAILURE, e.getMessage() + "."));
            }
        } catch (IOException e) {
            LOG.debug("The command line has left: {}", e.toString());
        } finally {
            conversations.release();
        }
    }

    private Reply run(Request request, OsUser caller, AdminConversation user) {
        List<String> words = request.words();
        int length = nameLength(words);
        String name = String.join(" ", words.subList(0, length));
        try {
            named(name)
                    .run(new SocketInvocation(
                            request, words.subList(length, words.size()), caller, user, audit, secrets));
            return new Reply(Kind.SUCCESS, "");
        } catch (CommandException e) {
            return new Reply(Kind.FAILURE, secrets.redact(e.getMessage()));
        } catch (RuntimeException | Error e) {
            LOG.error("The command {} failed", name, e);
            return new Reply(
                    Kind.FAILURE, secrets.redact("The command failed with " + e + ". The node's log has the details."));
        }
    }

    /** A name has two words if some command's name has that first word and a second. */
    private int nameLength(List<String> words) {
        boolean isGroup = words.size() > 1
                && commands.keySet().stream()
                        .map(command -> String.valueOf(command.getProperty(Command.NAME)))
                        .anyMatch(name -> name.startsWith(words.get(0) + " "));
        return isGroup ? 2 : Math.min(1, words.size());
    }

    private Command named(String name) throws CommandException {
        return commands.entrySet().stream()
                .filter(command -> name.equals(command.getKey().getProperty(Command.NAME)))
                .min(comparing(command -> (Long) command.getKey().getProperty(Constants.SERVICE_ID)))
                .orElseThrow(() -> new CommandException(
                        "There is no command \"" + name + "\", built in or from a bundle. See 'corvid --help', "
                                + "and 'corvid feature list' for the features that add commands."))
                .getValue();
    }

    private static void start(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
    }
}
