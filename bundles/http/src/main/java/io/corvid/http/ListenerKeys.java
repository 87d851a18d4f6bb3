package io.corvid.http;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** The keys of the two listeners. */
public final class ListenerKeys {
    static final String HTTP = "corvid.http";
    static final String PEER = "corvid.peer";
    static final String USUAL_LISTENER = "http://127.0.0.1:8080";

    private ListenerKeys() {}

    /** The listener for users. */
    @ObjectClassDefinition(
            name = "HTTP listener",
            description = "For people and probes. See [HTTP](http.md).",
            pid = HTTP)
    public @interface Http {
        @AttributeDefinition(
                description =
                        "`http://HOST:PORT` or `https://HOST:PORT`; empty for none. If it is not set and the default "
                                + "is taken, the node warns and runs without HTTP.")
        String corvid_http_listener() default USUAL_LISTENER;

        @AttributeDefinition(
                description = "Any of `certificate`, `kerberos` and `password`, with commas, tried in that order; or "
                        + "`none`. Off loopback it must be set, and a login needs `https://`. Default: `none` on "
                        + "loopback.")
        String corvid_http_authentication();

        @AttributeDefinition(
                description =
                        "What of a caller's certificate names its principal. Default: as on Kafka's listeners, unless"
                                + " a class of your own names clients there.",
                options = {@Option(value = "dn"), @Option(value = "serial"), @Option(value = "fingerprint")})
        String corvid_http_principal();

        @AttributeDefinition(description = "The keytab for SPNEGO.")
        String corvid_http_kerberos_keytab();

        @AttributeDefinition(description = "The listener's name in that keytab: `HTTP/HOST@REALM`.")
        String corvid_http_kerberos_principal();

        @AttributeDefinition(
                description =
                        "The listener's own [stores, protocols and rules](http.md#settings). Default: Kafka's of the "
                                + "same names.")
        String corvid_http_ssl_();
    }

    /** The listener for the cluster's nodes. */
    @ObjectClassDefinition(
            name = "Peer listener",
            description = "For the cluster's [other nodes](http.md#between-nodes).",
            pid = PEER)
    public @interface Peer {
        @AttributeDefinition(description = "`https://HOST:PORT`, where the other nodes ask this one.")
        String corvid_peer_listener();

        @AttributeDefinition(description = "The address that the node announces to them. Default: the listener's.")
        String corvid_peer_advertised_listener();

        @AttributeDefinition(
                description = "Like `corvid.http.principal`, for this listener.",
                options = {@Option(value = "dn"), @Option(value = "serial"), @Option(value = "fingerprint")})
        String corvid_peer_principal();

        @AttributeDefinition(description = "Like `corvid.http.ssl.*`, for this listener.")
        String corvid_peer_ssl_();
    }
}
