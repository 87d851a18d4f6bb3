package io.corvid.registry.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.registry.format.CompatibilityPolicy;
import org.jspecify.annotations.Nullable;

/** The settings of a scope or a subject, as they are stored and shown. Null means that a wider scope decides. */
public record Config(
        @Nullable Level compatibilityLevel,
        @Nullable CompatibilityPolicy compatibilityPolicy,
        @Nullable String compatibilityGroup,
        @Nullable Boolean normalize,
        @Nullable Boolean validateFields,
        @Nullable Boolean validateNewSchemas,
        @Nullable String alias,
        @Nullable Metadata defaultMetadata,
        @Nullable Metadata overrideMetadata,
        @Nullable JsonNode defaultRuleSet,
        @Nullable JsonNode overrideRuleSet) {
    public static final Config EMPTY = new Config(null, null, null, null, null, null, null, null, null, null, null);
    public static final Config DEFAULT =
            new Config(Level.BACKWARD, null, null, null, null, null, null, null, null, null, null);

    public Config {
        defaultRuleSet = defaultRuleSet == null || defaultRuleSet.isNull() ? null : defaultRuleSet;
        overrideRuleSet = overrideRuleSet == null || overrideRuleSet.isNull() ? null : overrideRuleSet;
    }

    /** Takes what it lacks from a wider scope. An alias is never inherited. */
    public Config over(Config wider) {
        return new Config(
                either(compatibilityLevel, wider.compatibilityLevel),
                either(compatibilityPolicy, wider.compatibilityPolicy),
                either(compatibilityGroup, wider.compatibilityGroup),
                either(normalize, wider.normalize),
                either(validateFields, wider.validateFields),
                either(validateNewSchemas, wider.validateNewSchemas),
                alias,
                either(defaultMetadata, wider.defaultMetadata),
                either(overrideMetadata, wider.overrideMetadata),
                either(defaultRuleSet, wider.defaultRuleSet),
                either(overrideRuleSet, wider.overrideRuleSet));
    }

    private static <T> @Nullable T either(@Nullable T own, @Nullable T wider) {
        return own != null ? own : wider;
    }

    public Level level() {
        return requireNonNullElse(compatibilityLevel, Level.BACKWARD);
    }

    public CompatibilityPolicy policy() {
        return requireNonNullElse(compatibilityPolicy, CompatibilityPolicy.STRICT);
    }

    public boolean normalizes() {
        return requireNonNullElse(normalize, false);
    }

    public boolean validatesNewSchemas() {
        return requireNonNullElse(validateNewSchemas, true);
    }
}
