package io.corvid.broker.engine;

import io.corvid.broker.engine.access.ChainAuthorizer;
import java.util.function.Supplier;
import kafka.server.KafkaConfig;
import org.apache.kafka.server.authorizer.Authorizer;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Also gives Kafka its authorizer, which it asks for when it is about to make its handlers. */
final class OldConfig extends WatchedConfig {
    private final Supplier<@Nullable Authorizer> beforeHandlers;

    /** In ZooKeeper mode, {@code beforeHandlers} returns what keeps the ACLs. */
    OldConfig(KafkaConfig plain, Oversight oversight, Supplier<@Nullable Authorizer> beforeHandlers) {
        super(plain, oversight);
        this.beforeHandlers = beforeHandlers;
    }

    @Override
    public Option<Authorizer> createNewAuthorizer() {
        Authorizer keeper = beforeHandlers.get();
        Authorizer strangers =
                namesStrangersAuthorizer(this) ? super.createNewAuthorizer().get() : null;
        if (strangers != null) {
            strangers.configure(originals());
        }
        return Option.apply(chain(new ChainAuthorizer.Others(strangers, strangers, keeper)));
    }
}
