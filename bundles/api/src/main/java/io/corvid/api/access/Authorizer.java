package io.corvid.api.access;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Has a say in who may do what. Publish it as a service and it joins the node's chain, under its bundle's name: any
 * DENY wins, otherwise any ALLOW allows, and otherwise the request is refused. {@code super.users} never reach it.
 *
 * <p>Calls overlap and must not block. If one throws, that request is denied. If one takes over a second, the
 * authorizer counts as missing until it answers again. While an authorizer that was installed is missing, requests
 * wait, and after ten seconds lose their connection.
 */
@ConsumerType
public interface Authorizer {
    /**
     * Decides on one resource or, if the request names none, on "at least one of this type". An idempotent producer
     * needs that for writing to topics: allow it if you would allow any topic, and deny it only if you would deny all.
     */
    Decision authorize(AccessRequest request);
}
