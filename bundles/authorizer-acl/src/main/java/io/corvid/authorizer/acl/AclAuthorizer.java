package io.corvid.authorizer.acl;

import static java.util.Objects.requireNonNull;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Authorizer;
import io.corvid.api.access.Decision;
import io.corvid.api.cluster.Acls;
import io.corvid.api.cluster.Watch;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Decides by the cluster's ACLs. Each change to them replaces its index whole, so no request sees half of one. */
@Component(immediate = true)
public final class AclAuthorizer implements Authorizer {
    private static final String ALLOW_EVERYONE = "allow.everyone.if.no.acl.found";

    private final Watch watch;
    private final AtomicReference<AclIndex> index = new AtomicReference<>();

    @Activate
    public AclAuthorizer(@Reference Node node, @Reference Secrets secrets, @Reference Acls acls) throws IOException {
        boolean allowEveryone = Boolean.parseBoolean(
                secrets.resolve(ALLOW_EVERYONE, node.kafkaSettings().getOrDefault(ALLOW_EVERYONE, "")));
        watch = acls.watch(all -> index.set(new AclIndex(all, allowEveryone)));
    }

    @Deactivate
    void stop() {
        watch.close();
    }

    @Override
    public Decision authorize(AccessRequest request) {
        return requireNonNull(index.get()).decide(request);
    }
}
