package io.corvid.registry.avro;

/** A reason to refuse a schema. It is unchecked, so that it can pass through Avro's parser. */
final class SchemaFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    SchemaFault(String message) {
        super(message);
    }

    SchemaFault(Place place, String problem) {
        super("At " + place + ": " + problem);
    }
}
