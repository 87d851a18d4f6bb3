package io.corvid.serde.encrypted.internal;

/** What of a record is encrypted. */
public enum Part {
    KEY("key", "__key_schema_id"),
    VALUE("value", "__value_schema_id");

    private final String label;
    private final String schemaHeader;

    Part(String label, String schemaHeader) {
        this.label = label;
        this.schemaHeader = schemaHeader;
    }

    public String label() {
        return label;
    }

    /** The header in which a registry's serializer may name the schema, in place of a prefix. */
    public String schemaHeader() {
        return schemaHeader;
    }
}
