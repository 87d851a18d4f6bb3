package io.corvid.authorizer.restricted.policy;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A policy as its file states it, with every reference checked. Each map is by name, in the file's order.
 *
 * @param groups their members, as principals or patterns
 */
public record Policy(
        Map<String, Names> groups,
        Map<String, List<Permission>> roles,
        Map<String, Rule> rules,
        Map<String, Fence> fences) {
    public static final Policy EMPTY = new Policy(Map.of(), Map.of(), Map.of(), Map.of());

    /** Operations on resources. */
    record Permission(Set<Operation> operations, Map<ResourceType, Names> resources) {}

    /** Whom a rule or a fence is about. */
    record Audience(Names principals, List<String> groups) {}

    /**
     * Allows or denies the permissions of its roles, and its own.
     *
     * @param networks none means every address
     * @param until the first moment at which it no longer holds
     */
    record Rule(
            int line,
            boolean allows,
            List<String> roles,
            List<Permission> permissions,
            Audience audience,
            List<Network> networks,
            Instant from,
            Instant until) {}

    /** Closes the records of some topics to all but an audience. */
    record Fence(int line, Names topics, Audience except) {}

    /** Throws unless the text is a whole, valid policy. */
    public static Policy parse(String text) throws PolicyException {
        return PolicyReader.read(text);
    }
}
