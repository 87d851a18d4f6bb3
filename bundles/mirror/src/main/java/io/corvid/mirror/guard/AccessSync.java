package io.corvid.mirror.guard;

import static java.util.stream.Collectors.toMap;

import io.corvid.api.audit.Act;
import io.corvid.credentials.event.EventType;
import io.corvid.credentials.guards.Guards;
import io.corvid.credentials.guards.MirroredAccess;
import io.corvid.mirror.cluster.Route;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Has the source's access policy decide on its mirrors, beside the target's own policy and never in its place. */
record AccessSync(Route route, Internals internals) {
    private static final String RESTRICTED = "io.corvid.authorizer.restricted";

    /** Returns what differs afterwards. */
    List<String> run(Round round, Guards source, Guards target) throws IOException {
        Optional<MirroredAccess> kept =
                Optional.ofNullable(all(target).get(route.source().alias())).filter(any -> round.failedOver());
        Optional<String> onSource = policyOf(source);
        Optional<String> policy = kept.map(MirroredAccess::policy).or(() -> onSource);
        Set<String> groups = new HashSet<>(round.groups());
        kept.map(MirroredAccess::groups).ifPresent(groups::addAll);
        MirroredAccess wanted = policy.map(text -> new MirroredAccess(
                        text,
                        round.topics().stream().collect(toMap(route.settings()::targetTopic, topic -> topic)),
                        groups,
                        round.failedOver() && route.settings().keepsNames()))
                .orElse(null);
        store(wanted, target);
        if (!policy.equals(onSource)) {
            return List.of("Access policy: that of " + route.source().alias() + " has changed since the failover.");
        }
        return policy.isEmpty() || target.hasAuthorizer(RESTRICTED)
                ? List.of()
                : List.of("Access policy: " + route.target().alias() + " does not apply that of "
                        + route.source().alias() + ". Run 'corvid feature install restricted' on its nodes.");
    }

    static Optional<String> policyOf(Guards cluster) throws IOException {
        return cluster.document(Guards.ACCESS_POLICY).filter(text -> cluster.hasAuthorizer(RESTRICTED));
    }

    /** Needs no source. Returns what it has done, or would. */
    List<String> admitWriters(Guards target, boolean dryRun) throws IOException {
        MirroredAccess present = all(target).get(route.source().alias());
        if (present == null || present.writable() || !route.settings().keepsNames()) {
            return List.of();
        }
        if (!dryRun) {
            store(new MirroredAccess(present.policy(), present.topics(), present.groups(), true), target);
        }
        return List.of("Writing, as the access policy of " + route.source().alias() + " allows it");
    }

    /** Flows share the document. One that another's write has undone is made again in its next round. */
    private void store(@Nullable MirroredAccess wanted, Guards target) throws IOException {
        String source = route.source().alias();
        Map<String, MirroredAccess> all = all(target);
        if (!Objects.equals(all.get(source), wanted)) {
            all.compute(source, (alias, old) -> wanted);
            Act act = EventType.ACCESS_MIRROR
                    .on(source)
                    .with("topics", wanted == null ? 0 : wanted.topics().size())
                    .with("groups", wanted == null ? 0 : wanted.groups().size())
                    .with("writable", wanted != null && wanted.writable());
            internals.write(MirroredAccess.DOCUMENT, MirroredAccess.print(all), target, act);
        }
    }

    private static Map<String, MirroredAccess> all(Guards target) throws IOException {
        Optional<String> text = target.document(MirroredAccess.DOCUMENT);
        return new HashMap<>(text.isPresent() ? MirroredAccess.parse(text.get()) : Map.of());
    }
}
