package io.corvid.registry.avro;

import io.corvid.registry.format.CompatibilityPolicy;
import io.corvid.registry.format.Difference;
import io.corvid.registry.format.Direction;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.PayloadValidator;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A parsed Avro schema. */
final class AvroSchema implements ParsedSchema {
    private final Schema schema;
    private final String canonical;
    private final PayloadValidator validator;
    private volatile @Nullable String meaning;

    @SuppressWarnings("deprecation") // Avro has no other way to print referenced types as names.
    AvroSchema(Schema schema, List<Schema> referenced) {
        this.schema = schema;
        this.canonical = schema.toString(referenced, false);
        // Serializers write a schema of bytes alone raw, with no length.
        this.validator = schema.getType() == Schema.Type.BYTES
                ? (payload, start) -> null
                : new DatumValidator(Layout.of(schema));
    }

    @Override
    public String canonical() {
        return canonical;
    }

    @Override
    public String normalized() {
        return NormalForm.of(canonical);
    }

    @Override
    public String resolved() {
        return schema.toString();
    }

    @Override
    public String meaning() {
        String known = meaning;
        if (known == null) {
            known = NormalForm.of(resolved());
            meaning = known;
        }
        return known;
    }

    @Override
    public Optional<String> recordName() {
        return schema.getType() == Schema.Type.RECORD ? Optional.of(schema.getFullName()) : Optional.empty();
    }

    @Override
    public List<Difference> differencesFrom(ParsedSchema earlier, Direction direction, CompatibilityPolicy policy) {
        if (!(earlier instanceof AvroSchema other)) {
            throw new IllegalArgumentException("An Avro schema can only be compared with another Avro schema");
        }
        List<Mismatch> mismatches = direction == Direction.BACKWARD
                ? Resolution.between(schema, other.schema)
                : Resolution.between(other.schema, schema);
        return mismatches.stream().map(new Wording(direction, policy)::explain).toList();
    }

    @Override
    public PayloadValidator validator() {
        return validator;
    }
}
