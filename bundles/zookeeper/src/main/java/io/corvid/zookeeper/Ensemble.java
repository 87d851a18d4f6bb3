package io.corvid.zookeeper;

import static java.util.Comparator.comparingInt;

import io.corvid.credentials.Nouns;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;

/**
 * The servers as one of them sees them, and what is in the way of restarting them. Only the leader knows the others.
 *
 * @param leader negative while there is none
 * @param inSync the voters that have the leader's state. For a follower, at most itself
 */
record Ensemble(long self, long leader, SortedSet<Long> voters, Set<Long> inSync) {
    private static final String NO_LEADER = "This server is in no quorum.";

    boolean knowsAll() {
        return leader == self;
    }

    /** Those that are out of sync, the followers, and then the leader. */
    List<Long> order() {
        return voters.stream()
                .sorted(comparingInt(id -> id == leader ? 2 : inSync.contains(id) ? 1 : 0))
                .toList();
    }

    List<String> problems() {
        if (!inSync.contains(self)) {
            return List.of(NO_LEADER);
        }
        return !knowsAll() || behind().isEmpty()
                ? List.of()
                : List.of("Down or out of sync: " + Nouns.list("server", behind()) + ".");
    }

    List<String> toRolling(boolean acceptsDowntime) {
        if (!knowsAll()) {
            return List.of(leader < 0 ? NO_LEADER : "Only the leader can tell. Ask server " + leader + ".");
        }
        return voters.size() > majority() || acceptsDowntime
                ? List.of()
                : List.of("An ensemble of " + Nouns.count(voters.size(), "server")
                        + " has none to spare. Give it three; --accept-downtime goes on all the same.");
    }

    List<String> toStopping(long server, boolean acceptsDowntime) {
        if (knowsAll() && !inSync.contains(server)) {
            return voters.contains(server) ? List.of() : List.of("There is no server " + server + ".");
        }
        return knowsAll() && !behind().isEmpty() && voters.size() - behind().size() <= majority()
                ? List.of("The ensemble would lose its majority. It waits for " + Nouns.list("server", behind())
                        + " to catch up.")
                : toRolling(acceptsDowntime);
    }

    List<String> toCountingOn(long server) {
        if (server != self && !knowsAll()) {
            return toRolling(true);
        }
        return inSync.contains(server) ? List.of() : List.of("Server " + server + " is down or out of sync.");
    }

    private List<Long> behind() {
        return voters.stream().filter(id -> !inSync.contains(id)).toList();
    }

    private int majority() {
        return voters.size() / 2 + 1;
    }
}
