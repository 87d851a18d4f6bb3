package io.corvid.itests.support;

import java.util.EnumMap;
import java.util.Map;

/** One node for each network, started when first asked for and shared by the tests that leave it as they found it. */
public final class SharedNodes {
    private static final Map<Network, Node> STANDARD = new EnumMap<>(Network.class);

    private SharedNodes() {}

    /** Listens on PLAINTEXT, on SSL (between brokers too), and on TLS12 and TLS13, which allow that version only. */
    public static synchronized Node standard(Network network) {
        return STANDARD.computeIfAbsent(
                network,
                unused -> new Node(new ServerProperties()
                                .mutualTls()
                                .listener("TLS12", "SSL")
                                .listener("TLS13", "SSL"))
                        .on(network)
                        .set("inter.broker.listener.name", "SSL")
                        .set("listener.name.tls12.ssl.enabled.protocols", "TLSv1.2")
                        .set("listener.name.tls13.ssl.enabled.protocols", "TLSv1.3")
                        .set("log.cleaner.backoff.ms", 100)
                        .set("log.segment.delete.delay.ms", 100)
                        .start());
    }
}
