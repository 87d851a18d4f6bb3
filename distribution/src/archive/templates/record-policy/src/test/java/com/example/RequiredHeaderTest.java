package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.corvid.api.policy.ProducedRecord;
import io.corvid.api.policy.Verdict.Kind;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RequiredHeaderTest {
    private static final byte[] SOMETHING = {1};

    private static Kind on(byte[] value, Map<String, byte[]> headers, Map<String, String> options) {
        return new RequiredHeader()
                .check(ProducedRecord.of("orders", null, value, headers, options))
                .kind();
    }

    @Test
    void acceptsOnlyRecordsWithTheHeader() {
        assertEquals(Kind.ACCEPT, on(SOMETHING, Map.of("origin", SOMETHING), Map.of()));
        assertEquals(Kind.REFUSE, on(SOMETHING, Map.of(), Map.of()));
    }

    @Test
    void aTopicMayNameAnotherHeader() {
        assertEquals(Kind.REFUSE, on(SOMETHING, Map.of("origin", SOMETHING), Map.of("header", "trace")));
    }

    @Test
    void tombstonesPass() {
        assertEquals(Kind.ACCEPT, on(null, Map.of(), Map.of()));
    }
}
