package io.corvid.audit.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditEvent;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event in the journal. Its line is the SHA-256 of its JSON in hex, a space, and that JSON, which holds its number
 * and the hash of the event before. So a line can be checked by itself, and a collector can check the chain too.
 */
public record StoredEvent(Link link, String previousHash, JsonNode tree, AuditEvent event) {
    private static final int JSON_START = Link.HASH_LENGTH + 1;

    static byte[] line(Act act, String source, Instant time, Link previous) {
        Map<String, Object> event = new LinkedHashMap<>();
        event.put("specversion", "1.0");
        event.put("id", UUID.randomUUID().toString());
        event.put("time", time.toString());
        event.put("source", source);
        event.put("type", act.type());
        // CloudEvents allows no empty subject.
        event.put("subject", act.subject().isEmpty() ? "<empty>" : act.subject());
        event.put("datacontenttype", "application/json");
        event.put("sequence", Segment.digits(previous.sequence() + 1));
        event.put("previoushash", previous.hash());
        event.put("data", act.data());
        byte[] json = Json.bytes(event);
        return ByteBuffer.allocate(JSON_START + json.length + 1)
                .put((Link.hashOf(json, 0) + " ").getBytes(US_ASCII))
                .put(json)
                .put((byte) '\n')
                .array();
    }

    static String hashIn(byte[] line) {
        return new String(line, 0, Link.HASH_LENGTH, US_ASCII);
    }

    /** Null if the line, which comes without its end, is not as it was written. */
    static @Nullable StoredEvent parse(byte[] line) {
        if (line.length <= JSON_START
                || line[JSON_START - 1] != ' '
                || !hashIn(line).equals(Link.hashOf(line, JSON_START))) {
            return null;
        }
        JsonNode tree = Json.parse(line, JSON_START);
        try {
            AuditEvent event = AuditEvent.of(
                    tree.path("id").asText(),
                    Instant.parse(tree.path("time").asText()),
                    tree.path("type").asText(),
                    tree.path("subject").asText(),
                    tree.path("data").path("principal").asText(),
                    tree.path("data").path("outcome").asText(),
                    new String(line, JSON_START, line.length - JSON_START, UTF_8));
            Link link = new Link(Long.parseLong(tree.path("sequence").asText()), hashIn(line));
            return new StoredEvent(link, tree.path("previoushash").asText(), tree, event);
        } catch (DateTimeException | NumberFormatException forged) {
            return null;
        }
    }

    public long sequence() {
        return link.sequence();
    }

    public JsonNode detail(String name) {
        return tree.path("data").path(name);
    }
}
