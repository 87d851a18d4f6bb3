package io.corvid.audit.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.corvid.api.cluster.Membership;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.http.Peers;
import io.corvid.api.node.Node;
import io.corvid.audit.journal.AuditDirectory;
import io.corvid.audit.journal.Query;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** {@code corvid audit search --cluster}. Its one argument is a {@link Query}, and it prints each event as JSON. */
@Component(property = Command.NAME + "=audit search")
public final class ClusterSearch implements Command {
    private final AuditDirectory journal;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Membership members;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Peers peers;

    @Activate
    public ClusterSearch(@Reference Node node) {
        journal = AuditDirectory.under(node.dataDirectory());
    }

    @Override
    public void run(Invocation user) throws CommandException {
        Membership cluster = members;
        Peers others = peers;
        if (cluster == null || others == null) {
            throw new CommandException(
                    "This node is not part of its cluster at present: see 'corvid status'. Without --cluster, "
                            + "its own journal is searched.");
        }
        Query query;
        try {
            query = Page.JSON.readValue(user.arguments().get(0), Query.class);
        } catch (IOException e) {
            throw new CommandException(
                    "The search is not understood. Use the corvid command that started the node.", e);
        }
        Map<Integer, String> troubles = new Merge((node, after) -> {
                    Page.Request request = new Page.Request(query, after);
                    return node == cluster.self() ? own(request) : ask(others, node, request);
                })
                .run(cluster.nodes(), user::print);
        if (!troubles.isEmpty()) {
            throw new CommandException(troubles.entrySet().stream()
                    .map(trouble -> "Node " + trouble.getKey() + " " + trouble.getValue() + ".")
                    .collect(joining(" ", "The answer is incomplete. ", "")));
        }
    }

    private CompletableFuture<Page> own(Page.Request request) {
        try {
            return CompletableFuture.completedFuture(Page.read(journal, request));
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private static CompletableFuture<Page> ask(Peers peers, int node, Page.Request request) {
        return peers.ask(
                        node,
                        JournalRoute.SEARCH,
                        Page.JSON.valueToTree(request).toString().getBytes(UTF_8))
                .thenApply(answer -> {
                    try {
                        return Page.JSON.readValue(answer, Page.class);
                    } catch (IOException e) {
                        throw new CompletionException(new IOException("its answer is not understood", e));
                    }
                });
    }
}
