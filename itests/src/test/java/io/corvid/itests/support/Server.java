package io.corvid.itests.support;

/** A Kafka node in a process of its own, stock or Corvid. */
public interface Server extends AutoCloseable {
    ServerProperties properties();

    Program process();

    /** Clients of the PLAINTEXT listener. */
    default Clients clients() {
        return Clients.plaintext(properties().address("PLAINTEXT"));
    }

    /** Clients of the SSL listener, with a certificate that it trusts. */
    default Clients tlsClients() {
        return Clients.tls(properties().address("SSL"), Certificates.CLIENT);
    }

    /** Kills it. */
    @Override
    default void close() {
        if (process() != null) {
            process().kill();
        }
    }
}
