package io.corvid.registry.rules;

import io.corvid.registry.model.Subject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request that the registry does not carry out. Clients match on how the messages of the protocol begin. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Code code;
    private final transient Map<String, Object> details;

    public Refusal(Code code, String message) {
        this(code, message, Map.of());
    }

    /** The details are further fields of the answer. */
    public Refusal(Code code, String message, Map<String, Object> details) {
        super(message, null, false, false);
        this.code = code;
        this.details = details;
    }

    public static Refusal noSubject(Subject subject) {
        return new Refusal(Code.NO_SUBJECT, "Subject '" + subject + "' not found.");
    }

    public static Refusal noVersion(int number) {
        return new Refusal(Code.NO_VERSION, "Version " + number + " not found.");
    }

    public static Refusal noSchema() {
        return new Refusal(Code.NO_SCHEMA, "Schema not found");
    }

    public static Refusal noSchema(Object idOrGuid) {
        return new Refusal(Code.NO_SCHEMA, "Schema " + idOrGuid + " not found");
    }

    public static Refusal invalidSchema(@Nullable String why) {
        return new Refusal(Code.INVALID_SCHEMA, "Invalid schema: " + why);
    }

    public Code code() {
        return code;
    }

    public Map<String, Object> details() {
        return details;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
