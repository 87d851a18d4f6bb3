package io.corvid.broker.engine.tls;

import io.corvid.broker.auth.FingerprintKafkaPrincipalBuilder;
import io.corvid.broker.auth.Sha256PrincipalBuilder;
import io.corvid.credentials.tls.Naming;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.security.authenticator.DefaultKafkaPrincipalBuilder;
import org.jspecify.annotations.Nullable;

/** The principal builder that stands for each way of naming clients. */
public final class Builders {
    public static final String KEY = "principal.builder.class";
    public static final Map<Naming, Class<?>> BY_NAMING = Map.of(
            Naming.DN, DefaultKafkaPrincipalBuilder.class,
            Naming.SERIAL, FingerprintKafkaPrincipalBuilder.class,
            Naming.FINGERPRINT, Sha256PrincipalBuilder.class);

    private Builders() {}

    /**
     * How a listener's certificates name clients. Where they name nobody, nothing more is asked of them than for DN.
     */
    static Naming namingOf(Map<String, ?> listener, @Nullable SecurityProtocol protocol) {
        boolean namesClients = protocol == SecurityProtocol.SSL
                && !"none".equalsIgnoreCase(String.valueOf(listener.get("ssl.client.auth")));
        return Stream.of(Naming.values())
                .filter(naming -> namesClients && Objects.equals(BY_NAMING.get(naming), listener.get(KEY)))
                .findFirst()
                .orElse(Naming.DN);
    }
}
