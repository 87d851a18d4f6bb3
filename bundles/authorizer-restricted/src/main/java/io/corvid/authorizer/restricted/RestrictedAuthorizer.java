package io.corvid.authorizer.restricted;

import static java.util.Objects.requireNonNull;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Authorizer;
import io.corvid.api.access.Decision;
import io.corvid.api.cluster.Documents;
import io.corvid.api.cluster.Watch;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.authorizer.restricted.policy.Evaluator;
import io.corvid.authorizer.restricted.policy.MirroredPolicy;
import io.corvid.authorizer.restricted.policy.Policy;
import io.corvid.authorizer.restricted.policy.PolicyException;
import io.corvid.credentials.guards.Guards;
import io.corvid.credentials.guards.MirroredAccess;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Decides by the cluster's policy. If that cannot be read it denies everything, since any rule may be a deny. */
@Component(immediate = true)
public final class RestrictedAuthorizer implements Authorizer, HealthCheck {
    static final String DOCUMENT = Guards.ACCESS_POLICY;

    private record State(Authorizer authorizer, Health health) {}

    private final List<Watch> watches;
    private final AtomicReference<State> state = new AtomicReference<>();

    @Activate
    public RestrictedAuthorizer(@Reference Documents documents) {
        watches = Stream.of(DOCUMENT, MirroredAccess.DOCUMENT)
                .map(name -> documents.watch(name, () -> reload(documents)))
                .toList();
    }

    /** Each watch has a thread of its own, and an older reading must not be the last one stored. */
    private synchronized void reload(Documents documents) {
        state.set(load(documents));
    }

    private static State load(Documents documents) {
        try {
            Optional<String> text = documents.read(DOCUMENT);
            Policy policy = text.isPresent() ? Policy.parse(text.get()) : Policy.EMPTY;
            SortedMap<String, MirroredPolicy> mirrored = mirrored(documents);
            Policies policies = new Policies(new Evaluator(policy), List.copyOf(mirrored.values()));
            String own = text.map(found -> "Policy " + PolicyText.digest(found).substring(0, 12) + ". Rules: "
                            + policy.rules().size() + ". Fences: "
                            + policy.fences().size() + ".")
                    .orElse("No policy yet, so it allows nothing. See 'corvid access apply'.");
            return new State(request -> policies.decide(request, Instant.now()), health(own, mirrored));
        } catch (IOException | PolicyException e) {
            Decision closed = Decision.deny("the stored policy cannot be read");
            return new State(
                    request -> closed,
                    Health.degraded("Everything is denied, because the stored policy cannot be read: " + e.getMessage()
                            + ". Apply one again."));
        }
    }

    private static SortedMap<String, MirroredPolicy> mirrored(Documents documents) throws IOException {
        SortedMap<String, MirroredPolicy> bySource = new TreeMap<>();
        Optional<String> text = documents.read(MirroredAccess.DOCUMENT);
        if (text.isPresent()) {
            MirroredAccess.parse(text.get())
                    .forEach((source, access) -> bySource.put(source, new MirroredPolicy(source, access)));
        }
        return bySource;
    }

    private static Health health(String own, SortedMap<String, MirroredPolicy> mirrored) {
        if (mirrored.isEmpty()) {
            return Health.ready(own);
        }
        String detail = own + " Mirrored topics follow the policy of " + String.join(", ", mirrored.keySet()) + ".";
        return mirrored.values().stream().allMatch(MirroredPolicy::isReadable)
                ? Health.ready(detail)
                : Health.degraded(detail + " One is of a later release, so its topics are denied. Upgrade this node.");
    }

    @Deactivate
    void stop() {
        watches.forEach(Watch::close);
    }

    @Override
    public Decision authorize(AccessRequest request) {
        return requireNonNull(state.get()).authorizer().authorize(request);
    }

    @Override
    public Health check() {
        return requireNonNull(state.get()).health();
    }
}
