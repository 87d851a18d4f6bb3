package io.corvid.mirror.command;

import io.corvid.mirror.position.Standing.Reader;
import java.util.List;

/** Where groups go on, as a table. */
final class ReaderTable {
    static final List<String> HEADINGS = List.of("GROUP", "PARTITION", "OFFSET", "READS AGAIN", "GOES ON AT");

    private ReaderTable() {}

    static List<?> cells(Reader reader) {
        boolean known = reader.partition() >= 0;
        return List.of(
                reader.group(),
                known ? reader.topic() + "-" + reader.partition() : "-",
                known ? reader.offset() : "-",
                reader.reason() == null ? reader.again() : "-",
                reader.reason() == null
                        ? reader.targetTopic() + "-" + reader.partition() + " " + reader.targetOffset()
                        : "nowhere: " + reader.reason());
    }
}
