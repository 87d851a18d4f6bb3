package io.corvid.registry.avro;

import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.SchemaFormat;
import java.util.List;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.osgi.service.component.annotations.Component;

/** Parses Avro schemas with Apache Avro. No class that a schema names is loaded. */
@Component
public final class AvroFormat implements SchemaFormat {
    public AvroFormat() {
        // On first use Avro asks the context loader for logical types, which could find those of another Avro.
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(AvroFormat.class.getClassLoader());
        try {
            LogicalTypes.getCustomRegisteredTypes();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Override
    public String type() {
        return "AVRO";
    }

    @Override
    public ParsedSchema parse(String text, List<Dependency> dependencies, Scrutiny scrutiny)
            throws InvalidSchemaException {
        var allowance = new Allowance(scrutiny);
        var definitions = new Definitions();
        String source = "";
        try {
            for (Dependency dependency : dependencies) {
                source = "In the reference " + Place.quote(dependency.name()) + ": ";
                definitions.include(new Syntax(Scrutiny.STORED, allowance).check(dependency.text()));
            }
            source = "";
            Set<String> referenced = definitions.names();
            Schema schema = definitions.parse(new Syntax(scrutiny, allowance).check(text), scrutiny);
            List<Schema> types = definitions.linkedTypes();
            List<Schema> borrowed = types.stream()
                    .filter(type -> referenced.contains(type.getFullName()))
                    .toList();
            if (scrutiny == Scrutiny.NEW) {
                types.stream()
                        .filter(type -> !referenced.contains(type.getFullName()))
                        .forEach(new Defaults()::check);
            }
            return new AvroSchema(schema, borrowed);
        } catch (SchemaFault e) {
            throw new InvalidSchemaException(source + e.getMessage(), e);
        } catch (AvroRuntimeException e) {
            String cause = Place.shorten(String.valueOf(e.getMessage()), 300);
            throw new InvalidSchemaException(source + cause + ". Correct that definition.", e);
        }
    }
}
