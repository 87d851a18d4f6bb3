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
import io.corvid.authorizer.restricted.policy.Policy;
import io.corvid.authorizer.restricted.policy.PolicyException;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Decides by the cluster's policy. If that cannot be read it denies everything, since any rule may be a deny. */
@Component(immediate = true)
public final class RestrictedAuthorizer implements Authorizer, HealthCheck {
    static final String DOCUMENT = "access-policy";

    private record State(Authorizer authorizer, Health health) {}

    private final Watch watch;
    private final AtomicReference<State> state = new AtomicReference<>();

    @Activate
    public RestrictedAuthorizer(@Reference Documents documents) {
        watch = documents.watch(DOCUMENT, () -> state.set(load(documents)));
    }

    private static State load(Documents documents) {
        try {
            Optional<String> text = documents.read(DOCUMENT);
            if (text.isEmpty()) {
                return new State(
                        request -> Decision.ABSTAIN,
                        Health.ready("No policy yet, so it allows nothing. See 'corvid access apply'."));
            }
            Policy policy = Policy.parse(text.get());
            Evaluator evaluator = new Evaluator(policy);
            return new State(
                    request -> evaluator.decide(request, Instant.now()),
                    Health.ready("Policy " + PolicyText.digest(text.get()).substring(0, 12) + ". Rules: "
                            + policy.rules().size() + ". Fences: "
                            + policy.fences().size() + "."));
        } catch (IOException | PolicyException e) {
            Decision closed = Decision.deny("the stored policy cannot be read");
            return new State(
                    request -> closed,
                    Health.degraded("Everything is denied, because the stored policy cannot be read: " + e.getMessage()
                            + ". Apply one again."));
        }
    }

    @Deactivate
    void stop() {
        watch.close();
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
