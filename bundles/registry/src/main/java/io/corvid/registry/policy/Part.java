package io.corvid.registry.policy;

/** What of a record has a schema. */
enum Part {
    KEY("key", "__key_schema_id", "key-strategy"),
    VALUE("value", "__value_schema_id", "strategy");

    private final String label;
    private final String header;
    private final String strategyOption;

    Part(String label, String header, String strategyOption) {
        this.label = label;
        this.header = header;
        this.strategyOption = strategyOption;
    }

    String label() {
        return label;
    }

    /** The header that may hold the schema's id in place of a prefix. */
    String header() {
        return header;
    }

    String strategyOption() {
        return strategyOption;
    }
}
