package io.corvid.console.messages;

import java.util.List;

/** A record as people read it. Of its headers, only the first hundred are there. */
public record Message(
        int partition, long offset, long timestamp, Content key, Content value, List<Header> headers, int headerCount) {
    /** One of its headers. */
    public record Header(String name, Content value) {}
}
