package io.corvid.broker.engine;

import io.corvid.api.access.Permissions;
import io.corvid.api.cluster.Acls;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.cluster.Documents;
import io.corvid.api.cluster.Membership;
import io.corvid.api.command.Command;
import io.corvid.api.health.Health;
import io.corvid.broker.engine.access.ChainAuthorizer;
import io.corvid.broker.engine.cluster.ClusterSettings;
import io.corvid.broker.engine.cluster.Members;
import io.corvid.broker.engine.cluster.MetadataAcls;
import io.corvid.broker.engine.cluster.MetadataDocuments;
import io.corvid.broker.engine.cluster.Signer;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Publishes what either core offers to other bundles. */
final class CommonServices implements AutoCloseable {
    static final String NO_QUORUM = "Waiting for the controller quorum";

    private final Publications publications;
    private final ClusterSettings settings;
    private final Members members;
    private final Signer signer;
    private volatile boolean haveMetadata;

    CommonServices(Publications publications, ClusterSettings settings, Members members) {
        this.publications = publications;
        this.settings = settings;
        this.members = members;
        signer = new Signer(members, settings);
    }

    /** Call it as soon as the metadata is loaded: a broker that ACLs authorize needs them in order to register. */
    void publishMetadata() {
        publications.publish(Acls.class, new MetadataAcls(settings.feed()), Map.of());
        publications.publish(Documents.class, new MetadataDocuments(settings), Map.of());
        publications.publish(Membership.class, members, Map.of());
        signer.start();
        haveMetadata = true;
    }

    void publishAccess(ChainAuthorizer authorizer, ClusterAccess access, Command policies) {
        publications.publish(Command.class, authorizer.explainCommand(), Map.of(Command.NAME, "access explain"));
        publications.publish(Command.class, policies, Map.of(Command.NAME, "policy"));
        publications.publish(Permissions.class, authorizer.permissions(), Map.of());
        publications.publish(ClusterAccess.class, access, Map.of());
    }

    /** The health of servers that have started. */
    Health health(boolean leaderless, String summary, Supplier<Set<String>> warnings) {
        if (leaderless || !haveMetadata) {
            return Health.starting(NO_QUORUM);
        }
        if (!publications.areSettled()) {
            return Health.starting("Starting what needs the cluster");
        }
        Set<String> all = warnings.get();
        return all.isEmpty() ? Health.ready(summary) : Health.degraded(summary + ". " + String.join(" ", all));
    }

    @Override
    public void close() {
        signer.close();
    }
}
