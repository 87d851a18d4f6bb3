package io.corvid.api.cluster;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import org.osgi.annotation.versioning.ProviderType;

/** One rule of those that {@code kafka-acls.sh} manages. It is immutable. */
@ProviderType
public interface Acl {
    /** Whether it allows; otherwise it denies. */
    boolean allows();

    /** Such as {@code User:alice}; {@code User:*} is everyone. */
    String principal();

    /** An address as Java prints it, or {@code *}. */
    String host();

    Operation operation();

    ResourceType resourceType();

    /** A name or a prefix. The name {@code *} is every resource. */
    String resource();

    boolean isPrefix();
}
