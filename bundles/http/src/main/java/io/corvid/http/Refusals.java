package io.corvid.http;

import io.corvid.api.http.HttpResponse;

/**
 * How a listener words the answers that are its own, and no route's. A message is one of ours, and needs no escapes.
 */
enum Refusals {
    TEXT,
    /** As Kafka's REST services do, whose clients read no other body. */
    JSON;

    HttpResponse of(int status, String message) {
        return this == TEXT
                ? HttpResponse.text(status, message + "\n")
                : HttpResponse.json(status, "{\"error_code\":" + status + ",\"message\":\"" + message + "\"}");
    }
}
