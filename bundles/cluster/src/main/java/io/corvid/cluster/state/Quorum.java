package io.corvid.cluster.state;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.QuorumInfo;

/**
 * Who controls the cluster. In ZooKeeper mode that is a broker, and there are no voters.
 *
 * @param leader negative if none answers
 * @param listening the nodes that fetch the metadata log, and so run, whether or not they serve
 */
public record Quorum(int leader, List<Voter> voters, Set<Integer> listening) {
    public static final Quorum LOST = new Quorum(-1, List.of(), Set.of());

    /** Kafka's default time-out of a fetch, after which a voter stands for election. */
    private static final long LATELY_MILLIS = 2000;

    /** A controller. It is current if it has had the whole log lately. */
    public record Voter(int id, String directory, long lag, boolean current) {}

    /** The times are all by the leader's clock. */
    static Quorum of(QuorumInfo info) {
        long now = info.voters().stream()
                .mapToLong(voter -> voter.lastFetchTimestamp().orElse(0))
                .max()
                .orElse(0);
        Predicate<OptionalLong> lately = time -> now - time.orElse(0) < LATELY_MILLIS;
        return new Quorum(
                info.leaderId(),
                info.voters().stream()
                        .map(voter -> new Voter(
                                voter.replicaId(),
                                voter.replicaDirectoryId().toString(),
                                Math.max(0, info.highWatermark() - Math.max(0, voter.logEndOffset())),
                                voter.replicaId() == info.leaderId() || lately.test(voter.lastCaughtUpTimestamp())))
                        .sorted(comparing(Voter::id))
                        .toList(),
                Stream.concat(info.voters().stream(), info.observers().stream())
                        .filter(replica -> lately.test(replica.lastFetchTimestamp()))
                        .map(QuorumInfo.ReplicaState::replicaId)
                        .collect(toSet()));
    }

    public boolean isLost() {
        return leader < 0;
    }

    public Optional<Voter> voter(int node) {
        return voters.stream().filter(voter -> voter.id() == node).findAny();
    }

    public int majority() {
        return voters.size() / 2 + 1;
    }
}
