package io.corvid.broker.engine;

import java.util.function.UnaryOperator;
import kafka.network.RequestChannel.Request;
import kafka.server.ForwardingManager;
import kafka.server.KRaftCachedControllerId;
import kafka.server.ZkSupport;
import org.apache.kafka.common.protocol.ApiKeys;

/**
 * A broker in ZooKeeper mode makes changes itself, and forwards them only during a migration. Kafka must then do as
 * the audit has assumed, so the answer is found once for each request, and kept for its thread.
 */
final class ZooKeeperRole extends ZkSupport implements Role {
    private static final long serialVersionUID = 1L;

    private final transient ThreadLocal<Boolean> forwarding = ThreadLocal.withInitial(() -> false);

    ZooKeeperRole(ZkSupport kafkas, UnaryOperator<ForwardingManager> watched) {
        super(
                kafkas.adminManager(),
                kafkas.controller(),
                kafkas.zkClient(),
                kafkas.forwardingManager().map(watched::apply),
                kafkas.metadataCache(),
                kafkas.brokerEpochManager());
    }

    @Override
    public void begin(Request request) {
        // Kafka forwards that one request only to a KRaft controller.
        boolean staysHere = request.header().apiKey() == ApiKeys.INCREMENTAL_ALTER_CONFIGS
                && !metadataCache().getControllerId().exists(KRaftCachedControllerId.class::isInstance);
        forwarding.set(super.canForward() && !request.isForwarded() && !staysHere);
    }

    @Override
    public boolean forwards(Request request) {
        return canForward();
    }

    @Override
    public boolean canForward() {
        return forwarding.get();
    }
}
