package io.corvid.serde.schema;

import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** How a record's subject is named. */
enum SubjectStrategy {
    TOPIC,
    RECORD,
    TOPIC_RECORD;

    /** {@code part} is "key" or "value". */
    String subject(String topic, String part, @Nullable String recordName) {
        if (this == TOPIC) {
            return topic + "-" + part;
        }
        if (recordName == null) {
            throw new SerializationException(part + ".subject.name.strategy needs the record's name, which only an "
                    + "Avro record or a JSON Schema with a title has. Use one of those, or TopicNameStrategy");
        }
        return this == RECORD ? recordName : topic + "-" + recordName;
    }
}
