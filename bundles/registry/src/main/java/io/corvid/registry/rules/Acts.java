package io.corvid.registry.rules;

import io.corvid.api.audit.Act;
import io.corvid.credentials.event.EventType;
import io.corvid.registry.model.Subject;

/** The registry's audit events. */
public enum Acts {
    READ(EventType.SCHEMA_READ),
    REGISTER(EventType.SCHEMA_REGISTER),
    DELETE(EventType.SCHEMA_DELETE),
    CONFIG(EventType.SCHEMA_CONFIG),
    MODE(EventType.SCHEMA_MODE),
    CONSUMERS(EventType.SCHEMA_CONSUMERS),
    PROPOSE(EventType.SCHEMA_PROPOSE),
    APPROVE(EventType.SCHEMA_APPROVE),
    REJECT(EventType.SCHEMA_REJECT),
    WITHDRAW(EventType.SCHEMA_WITHDRAW);

    private final EventType type;

    Acts(EventType type) {
        this.type = type;
    }

    public Act on(Subject subject) {
        return type.on(subject.isScope() ? subject.qualified() : subject.toString());
    }
}
