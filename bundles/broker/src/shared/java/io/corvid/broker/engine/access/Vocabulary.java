package io.corvid.broker.engine.access;

import static java.util.Objects.requireNonNull;

import io.corvid.api.access.Operation;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;

/** Kafka's operations and resource types as the contracts name them. */
public final class Vocabulary {
    private static final Map<AclOperation, Operation> OPERATIONS = new EnumMap<>(AclOperation.class);
    private static final Map<ResourceType, io.corvid.api.access.ResourceType> TYPES = new EnumMap<>(ResourceType.class);

    static {
        Stream.of(AclOperation.values()).forEach(each -> OPERATIONS.put(each, new Operation(each.name())));
        Stream.of(ResourceType.values())
                .forEach(each -> TYPES.put(each, new io.corvid.api.access.ResourceType(each.name())));
    }

    private Vocabulary() {}

    public static Operation of(AclOperation operation) {
        return requireNonNull(OPERATIONS.get(operation));
    }

    public static io.corvid.api.access.ResourceType of(ResourceType type) {
        return requireNonNull(TYPES.get(type));
    }
}
