package io.corvid.registry.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.registry.format.CompatibilityPolicy;
import io.corvid.registry.format.Difference;
import io.corvid.registry.format.Direction;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.PayloadValidator;
import java.util.List;
import java.util.Optional;

/** A JSON schema with its references resolved. */
final class JsonSchema implements ParsedSchema {
    private final JsonNode json;
    private final Shape root;
    private final String canonical;
    private final PayloadValidator validator;

    JsonSchema(JsonNode json, Shape root) {
        this.json = json;
        this.root = root;
        canonical = json.toString();
        validator = new JsonValidator(root);
    }

    @Override
    public String canonical() {
        return canonical;
    }

    @Override
    public String normalized() {
        return SchemaText.sorted(json);
    }

    @Override
    public String resolved() {
        return canonical;
    }

    @Override
    public String meaning() {
        return JsonValues.identity(JsonValues.of(json));
    }

    @Override
    public Optional<String> recordName() {
        return Optional.ofNullable(json.path("title").textValue());
    }

    @Override
    public List<Difference> differencesFrom(ParsedSchema earlier, Direction direction, CompatibilityPolicy policy) {
        return new Comparison(direction, policy).differences(((JsonSchema) earlier).root, root);
    }

    @Override
    public PayloadValidator validator() {
        return validator;
    }
}
