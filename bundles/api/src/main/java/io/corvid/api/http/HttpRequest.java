package io.corvid.api.http;

import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** A whole HTTP request. It is immutable. */
@ProviderType
public interface HttpRequest {
    /** The method, in capitals. */
    String method();

    /** The percent-decoded path, without the query. */
    String path();

    /** The parts of the path between its slashes, each percent-decoded by itself, so that it may hold a slash. */
    List<String> segments();

    /** The first value of a query parameter. */
    Optional<String> parameter(String name);

    /** Every value of a query parameter, in order. */
    List<String> parameters(String name);

    /** The first value of a header, whose name may be in any letter case. */
    Optional<String> header(String name);

    /** A copy of the body, which is at most one mebibyte. */
    byte[] body();

    /**
     * Who has logged in, named as Kafka would name them: {@code User:alice}. On a listener with no authentication, and
     * for a public route, it is {@code User:ANONYMOUS}.
     */
    String principal();

    /** The address that the connection came from. */
    InetAddress client();
}
