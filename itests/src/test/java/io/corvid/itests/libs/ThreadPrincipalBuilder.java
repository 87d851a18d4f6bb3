package io.corvid.itests.libs;

import org.apache.kafka.common.security.auth.AuthenticationContext;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.authenticator.DefaultKafkaPrincipalBuilder;

/** A plain Kafka principal builder that names each client after the thread that asked. */
public final class ThreadPrincipalBuilder extends DefaultKafkaPrincipalBuilder {
    public ThreadPrincipalBuilder() {
        super(null, null);
    }

    @Override
    public KafkaPrincipal build(AuthenticationContext context) {
        return new KafkaPrincipal(
                KafkaPrincipal.USER_TYPE, Thread.currentThread().getName());
    }
}
