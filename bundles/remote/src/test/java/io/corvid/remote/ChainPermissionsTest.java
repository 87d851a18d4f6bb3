package io.corvid.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Chain;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import io.corvid.credentials.node.OwnRules;
import io.corvid.credentials.node.Privileged;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ChainPermissionsTest {
    private static final Ruling BY_CHAIN = new Ruling("chain", Decision.allow("anything goes"));

    private final AtomicLong nanos = new AtomicLong(Long.MAX_VALUE - 1);
    private final PolledAcls acls = new PolledAcls(nanos::get);

    private record Lenient(Set<String> names) implements Chain {
        @Override
        public boolean isComplete() {
            return true;
        }

        @Override
        public boolean mayBlock() {
            return false;
        }

        @Override
        public List<Ruling> decide(List<AccessRequest> requests, Set<String> ignored) {
            return Collections.nCopies(requests.size(), BY_CHAIN);
        }

        @Override
        public void close() {}
    }

    private List<Ruling> onWriting(Set<String> authorizers, String principal, String... topics)
            throws UndecidedException {
        return new ChainPermissions(
                        () -> new Lenient(authorizers),
                        Privileged.parse("User:root; User:node", "User:node"),
                        acls::areFresh)
                .decide(
                        principal,
                        InetAddress.getLoopbackAddress(),
                        Operation.WRITE,
                        ResourceType.TOPIC,
                        List.of(topics));
    }

    @Test
    void withNoAuthorizerEverythingIsOpen() throws UndecidedException {
        assertThat(onWriting(Set.of(), "User:eve", "a", "__corvid_users")).containsOnly(OwnRules.OPEN);
    }

    @Test
    void internalTopicsAreForNodesWhateverTheChainSays() throws UndecidedException {
        Set<String> plugin = Set.of("plugin");

        assertThat(onWriting(plugin, "User:eve", "a", "_.corvid_x")).containsExactly(BY_CHAIN, OwnRules.INTERNAL);
        assertThat(onWriting(plugin, "User:root", "a", "__corvid_x"))
                .containsExactly(OwnRules.SUPER_USER, OwnRules.INTERNAL);
        assertThat(onWriting(plugin, "User:node", "__corvid_x")).containsExactly(OwnRules.SUPER_USER);
    }

    @Test
    void onlySuperUsersAreServedWhileTheAclsAreUnreadOrStale() throws UndecidedException {
        Set<String> acl = Set.of(OwnRules.ACL_AUTHORIZER);
        assertThatThrownBy(() -> onWriting(acl, "User:eve", "a")).isInstanceOf(UndecidedException.class);

        acls.renew(List.of());
        nanos.addAndGet(PolledAcls.FRESH.toNanos() - 1);
        assertThat(onWriting(acl, "User:eve", "a")).containsExactly(BY_CHAIN);

        nanos.incrementAndGet();
        assertThatThrownBy(() -> onWriting(acl, "User:eve", "a")).isInstanceOf(UndecidedException.class);
        assertThat(onWriting(acl, "User:root", "a")).containsExactly(OwnRules.SUPER_USER);
    }
}
