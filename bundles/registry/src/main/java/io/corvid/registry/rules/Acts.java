package io.corvid.registry.rules;

import io.corvid.api.audit.Act;
import io.corvid.registry.model.Subject;
import java.util.Locale;

/** The registry's audit events. */
public enum Acts {
    READ,
    REGISTER,
    DELETE,
    CONFIG,
    MODE,
    CONSUMERS,
    PROPOSE,
    APPROVE,
    REJECT,
    WITHDRAW;

    public Act on(Subject subject) {
        return Act.of(
                "schema." + name().toLowerCase(Locale.ROOT),
                subject.isScope() ? subject.qualified() : subject.toString());
    }
}
