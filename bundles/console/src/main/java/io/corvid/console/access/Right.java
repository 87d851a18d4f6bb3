package io.corvid.console.access;

import static java.util.stream.Collectors.joining;

import io.corvid.users.accounts.Grant;
import io.corvid.users.accounts.Role;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a route needs, and the roles that have it. An administrator has every right. */
public enum Right {
    /** The metadata of topics, groups, schemas and connectors, and the cluster's health. */
    VIEW(Role.VIEWER, Role.DEVELOPER, Role.OPERATOR, Role.AUDITOR),
    READ_MESSAGES(Role.DEVELOPER),
    PRODUCE(Role.DEVELOPER),
    ANSWER_PROPOSALS(Role.DEVELOPER),
    EDIT_TOPICS(Role.DEVELOPER, Role.OPERATOR),
    RESET_OFFSETS(Role.DEVELOPER, Role.OPERATOR),
    /** Topics and groups. */
    DELETE(Role.OPERATOR),
    /** Connectors, mirrors and archives. */
    CONTROL(Role.OPERATOR),
    SET_QUOTAS(Role.OPERATOR),
    /** Looking at ACLs, policies, quotas, users and bundles. */
    INSPECT(Role.OPERATOR, Role.AUDITOR),
    AUDIT(Role.AUDITOR),
    /** Changing ACLs, record policies and users. */
    ADMINISTER;

    @SuppressWarnings("ImmutableEnumChecker") // It is unmodifiable.
    private final List<Role> roles;

    Right(Role... roles) {
        this.roles =
                Stream.concat(Stream.of(roles), Stream.of(Role.ADMINISTRATOR)).toList();
    }

    /** Those of the grants that give it. Each keeps its own patterns, so rights and names never mix. */
    public Stream<Grant> givenBy(List<Grant> grants) {
        return grants.stream().filter(grant -> roles.contains(grant.role()));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** For a message: "developer or administrator". */
    String holders() {
        return roles.stream().map(Role::label).collect(joining(", ")).replaceFirst(", (?=\\w+$)", " or ");
    }
}
