package io.corvid.api.access;

import java.net.InetAddress;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** Who wants to do what. It is immutable. It has no listener, since a request loses that on its way to a controller. */
@ProviderType
public interface AccessRequest {
    /** Type and name, as in {@code User:alice}. */
    String principal();

    /** The client's own address, also when a broker has forwarded its request. */
    InetAddress address();

    Operation operation();

    ResourceType resourceType();

    /** The resource's name, or nothing for "at least one of this type". */
    Optional<String> resource();

    static AccessRequest of(
            String principal, InetAddress address, Operation operation, ResourceType type, String resource) {
        return new PlainAccessRequest(principal, address, operation, type, Optional.of(resource));
    }

    static AccessRequest ofAny(String principal, InetAddress address, Operation operation, ResourceType type) {
        return new PlainAccessRequest(principal, address, operation, type, Optional.empty());
    }
}
