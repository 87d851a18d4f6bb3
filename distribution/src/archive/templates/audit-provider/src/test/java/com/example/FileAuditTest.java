package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.corvid.api.audit.AuditEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileAuditTest {
    private static AuditEvent event(String id) {
        String json = "{\"id\":\"" + id + "\"}";
        return AuditEvent.of(id, Instant.EPOCH, "topic.create", "orders", "User:alice", "success", json);
    }

    @Test
    void appendsALineForEachEvent(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("audit.jsonl");
        FileAudit provider = new FileAudit(file);

        provider.store(List.of(event("1")));
        provider.store(List.of(event("2")));

        assertEquals(List.of("{\"id\":\"1\"}", "{\"id\":\"2\"}"), Files.readAllLines(file));
    }
}
