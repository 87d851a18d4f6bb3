package io.corvid.mirror.guard;

import io.corvid.credentials.guards.Guards;
import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.config.FlowSettings;
import io.corvid.mirror.position.Survey;
import io.corvid.registry.model.SchemaId;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.guard.ClusterGuards;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** Brings across all that a flow's topics need beside their records. It is thread-safe. */
public final class Guardian implements Admission {
    private interface Part {
        List<String> run() throws IOException;
    }

    private final Route route;
    private final AclSync acls;
    private final SettingsSync settings;
    private final SchemaSync schemas;
    private final PolicySync policies;
    private final AccessSync access;
    private final Comparisons comparisons;

    public Guardian(Route route, Internals internals) {
        this.route = route;
        acls = new AclSync(route);
        settings = new SettingsSync(route);
        schemas = new SchemaSync(route, internals);
        policies = new PolicySync(route, internals);
        access = new AccessSync(route, internals);
        comparisons = new Comparisons(route);
    }

    /**
     * Notes in the journal what still differs, and returns whether some of it only waits for the mirror. What a cluster
     * refuses is a difference, and what it does not answer ends the round.
     */
    public synchronized boolean sync(Survey survey) throws IOException {
        FlowSettings flow = route.settings();
        Entries entries = route.journal().read();
        Round round = Round.of(
                entries,
                survey,
                Shelves.trails(entries).keySet().stream()
                        .map(TopicPartition::topic)
                        .toList());
        List<String> differences = new ArrayList<>();
        differences.addAll(attempt("Schemas", () -> schemas.run(round)));
        if (flow.options().syncsPolicies()) {
            differences.addAll(attempt("Policies", () -> policies(round)));
        }
        if (!flow.stock().settingsInterval().isNegative() && !round.failedOver()) {
            differences.addAll(attempt("Settings", () -> settings.run(round)));
        }
        if (!flow.stock().aclsInterval().isNegative()) {
            differences.addAll(attempt("ACLs", () -> acls.run(round)));
        }
        differences.addAll(attempt("Quotas", comparisons::quotas));
        differences.addAll(attempt("Users", comparisons::users));
        route.journal()
                .write(Changes.unconditional()
                        .put(Shelves.DIFFERENCES, Shelves.Notes.of(System.currentTimeMillis(), differences)));
        return differences.stream().anyMatch(line -> line.endsWith(PolicySync.WAITING));
    }

    private List<String> policies(Round round) throws IOException {
        Optional<Guards> source = new ClusterGuards(route.source()).read();
        if (source.isEmpty()) {
            return List.of();
        }
        Optional<Guards> target = new ClusterGuards(route.target()).read();
        if (target.isEmpty()) {
            boolean any = AccessSync.policyOf(source.get()).isPresent()
                    || source.get().recordPolicies().keySet().stream().anyMatch(round.topics()::contains);
            return any
                    ? List.of("Policies do not cross: " + route.target().alias() + " does not run Corvid's broker.")
                    : List.of();
        }
        List<String> differences =
                new ArrayList<>(attempt("Access policy", () -> access.run(round, source.get(), target.get())));
        differences.addAll(
                attempt("Record policies", () -> policies.run(round, source.get(), target.get(), schemas.crosses())));
        return differences;
    }

    private static List<String> attempt(String what, Part part) throws IOException {
        try {
            return part.run();
        } catch (IOException e) {
            if (e instanceof InterruptedIOException || (e instanceof ClusterException to && to.isUnanswered())) {
                throw e;
            }
            return List.of(what + ": " + e.getMessage() + ".");
        }
    }

    /** Opens the standby to writers, with no need of the source. Returns what it has put in force, or would. */
    public synchronized List<String> promote(boolean dryRun) throws IOException {
        Entries entries = route.journal().read();
        List<String> done = new ArrayList<>(policies.setWaiting(entries, dryRun));
        if (route.settings().keepsNames() && route.settings().options().syncsPolicies()) {
            Optional<Guards> target = new ClusterGuards(route.target()).readIfShown();
            done.addAll(target.isPresent() ? access.admitWriters(target.get(), dryRun) : List.of());
        }
        done.addAll(acls.grantWithheld(entries, dryRun));
        return done;
    }

    /** Whether {@link #promote} takes this difference away. */
    public static boolean endsWithFailover(String difference) {
        return difference.endsWith(PolicySync.WAITING) || difference.startsWith(AclSync.WITHHELD);
    }

    @Override
    public void admitSchemas(String topic, Set<SchemaId> ids) throws IOException {
        if (!ids.isEmpty()) {
            schemas.admit(topic, ids);
        }
    }

    @Override
    public int makeRoom(String topic, int bytes) throws IOException {
        return settings.makeRoom(topic, bytes);
    }

    /** Lets go of the registries, whose clients may be this node's own. The next use connects again. */
    public void disconnect() {
        schemas.disconnect();
    }
}
