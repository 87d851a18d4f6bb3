package io.corvid.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** A whole HTTP response. It is immutable. */
public final class HttpResponse {
    private final int status;
    private final Map<String, String> headers;
    private final byte[] body;

    private HttpResponse(int status, Map<String, String> headers, byte[] body) {
        this.status = status;
        this.headers = Map.copyOf(headers);
        this.body = body;
    }

    public static HttpResponse of(int status, String contentType, byte[] body) {
        return new HttpResponse(status, Map.of("content-type", contentType), body.clone());
    }

    public static HttpResponse text(int status, String text) {
        return of(status, "text/plain; charset=utf-8", text.getBytes(UTF_8));
    }

    public static HttpResponse json(int status, String json) {
        return of(status, "application/json", json.getBytes(UTF_8));
    }

    /** Returns a response that also has this header, in place of any of the same name. */
    public HttpResponse withHeader(String name, String value) {
        Map<String, String> changed = new HashMap<>(headers);
        changed.put(name.toLowerCase(Locale.ROOT), value);
        return new HttpResponse(status, changed, body);
    }

    public int status() {
        return status;
    }

    /** The headers, by lower-case name. */
    public Map<String, String> headers() {
        return headers;
    }

    public byte[] body() {
        return body.clone();
    }
}
