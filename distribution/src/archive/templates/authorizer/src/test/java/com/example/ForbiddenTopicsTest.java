package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Decision.Verdict;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import java.net.InetAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ForbiddenTopicsTest {
    private static Verdict onReading(ResourceType type, String name) {
        AccessRequest request =
                AccessRequest.of("User:alice", InetAddress.getLoopbackAddress(), Operation.READ, type, name);
        return new ForbiddenTopics(Map.of()).authorize(request).verdict();
    }

    @Test
    void deniesForbiddenTopics() {
        assertEquals(Verdict.DENY, onReading(ResourceType.TOPIC, "forbidden.salaries"));
    }

    @Test
    void abstainsOnEverythingElse() {
        assertEquals(Verdict.ABSTAIN, onReading(ResourceType.TOPIC, "orders"));
        assertEquals(Verdict.ABSTAIN, onReading(ResourceType.GROUP, "forbidden.salaries"));
    }
}
