package io.corvid.console.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import io.corvid.console.access.Caller;
import io.corvid.console.web.Json;
import io.corvid.console.web.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The registry's API or Connect's, called within the node as a user. Each authorizes and audits that user by itself.
 */
public record RestApi(Neighbours neighbours, String listener, Caller caller) {
    /** An answer of any status. */
    public record Answer(int status, JsonNode body) {
        public boolean isOk() {
            return status / 100 == 2;
        }

        /** Any other answer is a {@link Problem} in the API's own words. */
        public JsonNode ok() {
            if (!isOk()) {
                throw new Problem(
                        status >= 500 ? 503 : status,
                        Problem.sentence(body.path("message").asText("The request has failed")));
            }
            return body;
        }
    }

    public Answer get(Map<String, String> query, String... segments) throws IOException {
        return call("GET", query, Json.MAPPER.missingNode(), segments);
    }

    public Answer get(String... segments) throws IOException {
        return get(Map.of(), segments);
    }

    public Answer call(String method, Map<String, String> query, JsonNode body, String... segments) throws IOException {
        HttpRequest request = new Request(method, List.of(segments), query, body, caller);
        HttpResponse response =
                neighbours.use(HttpRoute.class, HttpRoute.LISTENER, listener, route -> route.handle(request));
        boolean isJson = response.body().length > 0 && response.body()[0] != '<';
        return new Answer(
                response.status(), isJson ? Json.MAPPER.readTree(response.body()) : Json.MAPPER.missingNode());
    }

    private record Request(
            String method, List<String> segments, Map<String, String> query, JsonNode json, Caller caller)
            implements HttpRequest {
        @Override
        public String path() {
            return "/" + String.join("/", segments);
        }

        @Override
        public Optional<String> parameter(String name) {
            return Optional.ofNullable(query.get(name));
        }

        @Override
        public List<String> parameters(String name) {
            return parameter(name).stream().toList();
        }

        @Override
        public Optional<String> header(String name) {
            return name.matches("(?i)accept|content-type") ? Optional.of("application/json") : Optional.empty();
        }

        @Override
        public byte[] body() {
            return json.isMissingNode() ? new byte[0] : Json.bytes(json);
        }

        @Override
        public String principal() {
            return caller.account().principal();
        }

        @Override
        public InetAddress client() {
            return caller.address();
        }
    }
}
