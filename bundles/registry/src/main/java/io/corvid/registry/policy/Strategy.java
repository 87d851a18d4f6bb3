package io.corvid.registry.policy;

import java.util.Optional;
import java.util.stream.Stream;

/** How a record's subject is named. */
enum Strategy {
    TOPIC("topic"),
    RECORD("record"),
    TOPIC_RECORD("topic-record");

    private final String label;

    Strategy(String label) {
        this.label = label;
    }

    static Optional<Strategy> named(String label) {
        return Stream.of(values())
                .filter(strategy -> strategy.label.equalsIgnoreCase(label.strip()))
                .findAny();
    }

    boolean needsRecordName() {
        return this != TOPIC;
    }

    String subjectOf(String topic, Part part, String recordName) {
        return switch (this) {
            case TOPIC -> topic + "-" + part.label();
            case RECORD -> recordName;
            case TOPIC_RECORD -> topic + "-" + recordName;
        };
    }
}
