package io.corvid.registry.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.SchemaFormat;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** JSON Schema, drafts 4, 6 and 7. */
@Component
public final class JsonFormat implements SchemaFormat {
    private static final int MAX_CHARACTERS = 2 * 1024 * 1024;

    @Override
    public String type() {
        return "JSON";
    }

    @Override
    public ParsedSchema parse(String text, List<Dependency> dependencies, Scrutiny scrutiny)
            throws InvalidSchemaException {
        long length = text.length()
                + dependencies.stream().mapToLong(each -> each.text().length()).sum();
        if (length > MAX_CHARACTERS) {
            throw new InvalidSchemaException("With its references the schema has " + length
                    + " characters, and the limit is " + MAX_CHARACTERS + ". Make it smaller.");
        }
        try {
            JsonNode json = SchemaText.read("The schema", text, scrutiny);
            Documents documents = new Documents(json);
            for (Dependency dependency : dependencies) {
                String label = "The reference \"" + dependency.name() + "\"";
                documents.add(dependency.name(), SchemaText.read(label, dependency.text(), Scrutiny.STORED));
            }
            return new JsonSchema(json, new ShapeReader(documents, scrutiny).readAll());
        } catch (StackOverflowError e) {
            throw new InvalidSchemaException("The schema is nested too deeply to be read. Flatten it.", e);
        }
    }
}
