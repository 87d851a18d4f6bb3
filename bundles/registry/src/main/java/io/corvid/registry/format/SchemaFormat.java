package io.corvid.registry.format;

import java.util.List;

/** A schema language. Each is a service, so the rest of the registry names none. It is thread-safe. */
public interface SchemaFormat {
    /** The text of a schema that another names. */
    record Dependency(String name, String text) {}

    /** How much is asked of a schema. */
    enum Scrutiny {
        /** It is stored already, or is being imported: what old releases of other registries let pass must parse. */
        STORED,
        NEW
    }

    /** As requests spell it, such as {@code AVRO}. */
    String type();

    /**
     * Parses a schema, with nothing fetched and in bounded time and memory.
     *
     * @param dependencies all that it refers to, directly or not: once for each name, and before their dependants
     */
    ParsedSchema parse(String text, List<Dependency> dependencies, Scrutiny scrutiny) throws InvalidSchemaException;
}
