package io.corvid.connect.rest;

import jakarta.ws.rs.container.ContainerRequestContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import javax.net.ssl.SSLSession;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * What only Jetty knows of a request.
 *
 * @param target the path and the query, as they were sent
 */
record Arrival(InetAddress client, @Nullable SSLSession tls, String target) {
    private static final String ATTRIBUTE = Arrival.class.getName();

    /** One of Jetty's customizers. */
    static Request note(Request request, HttpFields.Mutable responseHeaders) {
        EndPoint connection = request.getConnectionMetaData().getConnection().getEndPoint();
        EndPoint.SslSessionData tls = connection.getSslSessionData();
        request.setAttribute(
                ATTRIBUTE,
                new Arrival(
                        ((InetSocketAddress) connection.getRemoteSocketAddress()).getAddress(),
                        tls == null ? null : tls.sslSession(),
                        request.getHttpURI().getPathQuery()));
        return request;
    }

    static Arrival of(ContainerRequestContext request) {
        return (Arrival) request.getProperty(ATTRIBUTE);
    }
}
