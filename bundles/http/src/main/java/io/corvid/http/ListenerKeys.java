package io.corvid.http;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** The keys of the two listeners. docs/http.md describes them. */
public final class ListenerKeys {
    static final String HTTP = "corvid.http";
    static final String PEER = "corvid.peer";

    private ListenerKeys() {}

    /** The listener for users. */
    @ObjectClassDefinition(name = "HTTP listener", pid = HTTP)
    public @interface Http {
        String corvid_http_listener();

        String corvid_http_authentication();

        @AttributeDefinition(
                options = {@Option(value = "dn"), @Option(value = "serial"), @Option(value = "fingerprint")})
        String corvid_http_principal();

        String corvid_http_kerberos_keytab();

        String corvid_http_kerberos_principal();

        String corvid_http_ssl_();
    }

    /** The listener for the cluster's nodes. */
    @ObjectClassDefinition(name = "Peer listener", pid = PEER)
    public @interface Peer {
        String corvid_peer_listener();

        String corvid_peer_advertised_listener();

        @AttributeDefinition(
                options = {@Option(value = "dn"), @Option(value = "serial"), @Option(value = "fingerprint")})
        String corvid_peer_principal();

        String corvid_peer_ssl_();
    }
}
