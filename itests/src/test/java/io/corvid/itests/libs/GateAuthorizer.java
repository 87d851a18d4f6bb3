package io.corvid.itests.libs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;

/**
 * A plain Kafka authorizer. It denies topics named {@code forbidden}, fails if it is called on one of Corvid's network
 * threads, and blocks on topics while the file in {@code test.gate.file} exists.
 */
public final class GateAuthorizer extends StandardAuthorizer {
    private Path gate;

    @Override
    public void configure(Map<String, ?> settings) {
        super.configure(settings);
        gate = Path.of((String) settings.get("test.gate.file"));
    }

    @Override
    public List<AuthorizationResult> authorize(AuthorizableRequestContext request, List<Action> actions) {
        boolean onLoop = Thread.currentThread().getName().startsWith("corvid-network");
        while (request.requestType() == ApiKeys.PRODUCE.id && Files.exists(gate)) {
            LockSupport.parkNanos(10_000_000);
        }
        return actions.stream()
                .map(action -> onLoop || action.resourcePattern().name().equals("forbidden")
                        ? AuthorizationResult.DENIED
                        : AuthorizationResult.ALLOWED)
                .toList();
    }
}
