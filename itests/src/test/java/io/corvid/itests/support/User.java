package io.corvid.itests.support;

import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** A client with a certificate of its own. */
public record User(String name, Certificates certificates) {
    public static final User ALICE = new User("alice");
    public static final User EVE = new User("eve");

    public User(String name) {
        this(name, Certificates.AUTHORITY.issue(name));
    }

    /** A node with these features, on which the plaintext listener is for a super user and the SSL one for users. */
    public static Node guardedNode(String features) {
        return guard(new Node(), features);
    }

    public static Node guard(Node node, String features) {
        node.properties().mutualTls();
        return node.set("corvid.features", features).set("super.users", "User:ANONYMOUS");
    }

    public String principal() {
        return "User:CN=" + name;
    }

    public Clients at(Server server) {
        return Clients.tls(server.properties().address("SSL"), certificates);
    }

    public Wire wireTo(Server server) {
        return new Wire(certificates.connect(server.properties().port("SSL")));
    }

    /** What becomes of one record. */
    public Errors write(Server server, String topic) {
        try (Wire wire = wireTo(server)) {
            return wire.write(topic);
        }
    }

    public AclBinding may(AclOperation operation, String topic) {
        return acl(principal(), AclPermissionType.ALLOW, operation, topic);
    }

    /** A name that ends in a star, and has more, is a prefix. */
    public AclBinding may(AclOperation operation, ResourceType type, String name) {
        ResourcePattern pattern = name.matches(".+\\*")
                ? new ResourcePattern(type, name.substring(0, name.length() - 1), PatternType.PREFIXED)
                : new ResourcePattern(type, name, PatternType.LITERAL);
        return new AclBinding(pattern, new AccessControlEntry(principal(), "*", operation, AclPermissionType.ALLOW));
    }

    public AclBinding mayNot(AclOperation operation, String topic) {
        return acl(principal(), AclPermissionType.DENY, operation, topic);
    }

    public static AclBinding acl(String principal, AclPermissionType permission, AclOperation operation, String topic) {
        return new AclBinding(
                new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                new AccessControlEntry(principal, "*", operation, permission));
    }
}
