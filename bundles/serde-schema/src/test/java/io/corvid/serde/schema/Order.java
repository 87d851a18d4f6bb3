package io.corvid.serde.schema;

import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecordBase;

/** Stands in for a class from Avro's code generator. */
public final class Order extends SpecificRecordBase {
    private static final Schema SCHEMA = new Schema.Parser().parse("""
            {"type":"record","name":"Order","namespace":"io.corvid.serde.schema","fields":[
              {"name":"item","type":{"type":"string","avro.java.string":"String"}},
              {"name":"count","type":"int","default":1}]}
            """);

    private final Object[] values = new Object[2];

    @Override
    public Schema getSchema() {
        return SCHEMA;
    }

    @Override
    public Object get(int field) {
        return values[field];
    }

    @Override
    public void put(int field, Object value) {
        values[field] = value;
    }
}
