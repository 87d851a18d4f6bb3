package io.corvid.api.http;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Answers the requests at and below one path. Publish it as a service with the {@value #PATH} property. The longest
 * matching path wins, and among equals the older service.
 *
 * <p>Calls overlap, and never run on a network thread, so they may block. After 30 seconds the caller gets status 503
 * and the call is interrupted.
 */
@ConsumerType
public interface HttpRoute {
    /** The service property that holds the path, such as {@code /health}. */
    String PATH = "corvid.http.path";

    /** The optional service property that, if {@code true}, gives the route its path alone, and nothing below it. */
    String EXACT = "corvid.http.exact";

    /** The optional service property that, if {@code true}, lets the route be asked with no login. */
    String PUBLIC = "corvid.http.public";

    /** The optional service property that, if {@code true}, serves the route to the cluster's nodes alone. */
    String PEERS = "corvid.http.peers";

    /** The optional service property that puts the route on a listener of {@link HttpListeners}, by its name. */
    String LISTENER = "corvid.http.on";

    /**
     * Answers one request. The server answers HEAD by asking for GET and dropping the body.
     *
     * @throws IOException if it cannot; any exception is logged, and the caller sees only status 500
     */
    HttpResponse handle(HttpRequest request) throws IOException;
}
