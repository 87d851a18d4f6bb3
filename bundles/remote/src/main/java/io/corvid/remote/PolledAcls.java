package io.corvid.remote;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.cluster.Acl;
import io.corvid.api.cluster.Acls;
import io.corvid.api.cluster.Watch;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;

/** The cluster's ACLs as they were last read. It is thread-safe, and one thread renews it. */
final class PolledAcls implements Acls {
    /** How long a right may outlast its ACL while the cluster cannot be asked. */
    static final Duration FRESH = Duration.ofSeconds(30);

    private record Described(AclBinding binding) implements Acl {
        @Override
        public boolean allows() {
            return binding.entry().permissionType() == AclPermissionType.ALLOW;
        }

        @Override
        public String principal() {
            return binding.entry().principal();
        }

        @Override
        public String host() {
            return binding.entry().host();
        }

        @Override
        public Operation operation() {
            return new Operation(binding.entry().operation().name());
        }

        @Override
        public ResourceType resourceType() {
            return new ResourceType(binding.pattern().resourceType().name());
        }

        @Override
        public String resource() {
            return binding.pattern().name();
        }

        @Override
        public boolean isPrefix() {
            return binding.pattern().patternType() == PatternType.PREFIXED;
        }
    }

    private final LongSupplier nanos;
    private final List<Consumer<List<Acl>>> listeners = new CopyOnWriteArrayList<>();
    private Set<AclBinding> bindings = Set.of();
    private volatile long staleNanos;

    PolledAcls(LongSupplier nanos) {
        this.nanos = nanos;
        staleNanos = nanos.getAsLong();
    }

    /** If a listener throws, they are not renewed, and it is told again the next time. */
    synchronized void renew(Collection<AclBinding> read) {
        Set<AclBinding> next = new HashSet<>(read);
        if (!next.equals(bindings)) {
            List<Acl> acls = described(next);
            listeners.forEach(listener -> listener.accept(acls));
            bindings = next;
        }
        staleNanos = nanos.getAsLong() + FRESH.toNanos();
    }

    boolean areFresh() {
        return staleNanos - nanos.getAsLong() > 0;
    }

    @Override
    public synchronized Watch watch(Consumer<List<Acl>> listener) {
        listener.accept(described(bindings));
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    private static List<Acl> described(Set<AclBinding> bindings) {
        return bindings.stream().<Acl>map(Described::new).toList();
    }
}
