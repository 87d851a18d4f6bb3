package io.corvid.transfer.guard;

import java.util.Locale;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** An ACL as a mirror's journal and an archive keep it, in Kafka's words. */
public record AclEntry(
        String permission, String principal, String host, String operation, String type, String pattern, String name) {

    public static AclEntry of(AclBinding acl) {
        return new AclEntry(
                acl.entry().permissionType().name(),
                acl.entry().principal(),
                acl.entry().host(),
                acl.entry().operation().name(),
                acl.pattern().resourceType().name(),
                acl.pattern().patternType().name(),
                acl.pattern().name());
    }

    public AclBinding binding() {
        return new AclBinding(
                new ResourcePattern(ResourceType.fromString(type), name, PatternType.fromString(pattern)),
                new AccessControlEntry(
                        principal, host, AclOperation.fromString(operation), AclPermissionType.fromString(permission)));
    }

    public String key() {
        return String.join(" ", permission, operation, type, pattern, host, principal.length() + ":" + principal, name);
    }

    public String describe() {
        String resource = type.toLowerCase(Locale.ROOT).replace('_', '-') + " " + name
                + (pattern.equals(PatternType.PREFIXED.name()) ? "*" : "");
        return permission + " " + principal + (host.equals("*") ? "" : " from " + host) + " " + operation + " on "
                + resource;
    }
}
