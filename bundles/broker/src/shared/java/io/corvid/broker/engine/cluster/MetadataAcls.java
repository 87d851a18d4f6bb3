package io.corvid.broker.engine.cluster;

import io.corvid.api.access.Operation;
import io.corvid.api.cluster.Acl;
import io.corvid.api.cluster.Acls;
import io.corvid.api.cluster.Watch;
import io.corvid.broker.engine.access.Vocabulary;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.metadata.authorizer.StandardAcl;

/** The engine's ACLs, in the contract's words. */
public final class MetadataAcls implements Acls {
    private final MetadataFeed feed;

    private record Stored(StandardAcl acl) implements Acl {
        @Override
        public boolean allows() {
            return acl.permissionType() == AclPermissionType.ALLOW;
        }

        @Override
        public String principal() {
            return acl.principal();
        }

        @Override
        public String host() {
            return acl.host();
        }

        @Override
        public Operation operation() {
            return Vocabulary.of(acl.operation());
        }

        @Override
        public io.corvid.api.access.ResourceType resourceType() {
            return Vocabulary.of(acl.resourceType());
        }

        @Override
        public String resource() {
            return acl.resourceName();
        }

        @Override
        public boolean isPrefix() {
            return acl.patternType() == PatternType.PREFIXED;
        }
    }

    public MetadataAcls(MetadataFeed feed) {
        this.feed = feed;
    }

    @Override
    public Watch watch(Consumer<List<Acl>> listener) {
        return feed.watch(
                MetadataImage::acls,
                image -> listener.accept(
                        image.acls().values().stream().<Acl>map(Stored::new).toList()));
    }
}
