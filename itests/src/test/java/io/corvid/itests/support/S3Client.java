package io.corvid.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Just enough of S3 to look into the tests' bucket as its owner. It shares no code with Corvid's client. */
public final class S3Client {
    private static final String UNSIGNED = "UNSIGNED-PAYLOAD";
    private static final String SIGNED_HEADERS = "host;x-amz-content-sha256;x-amz-date";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final String host;

    public S3Client(int port) {
        host = "127.0.0.1:" + port;
    }

    void createBucket() {
        call("PUT", "", Map.of(), new byte[0]);
    }

    public void put(String key, byte[] content) {
        call("PUT", "/" + key, Map.of(), content);
    }

    public byte[] get(String key) {
        return call("GET", "/" + key, Map.of(), new byte[0]);
    }

    public void delete(String key) {
        call("DELETE", "/" + key, Map.of(), new byte[0]);
    }

    /** Each key with its object's size. */
    public SortedMap<String, Long> list(String prefix) {
        SortedMap<String, Long> sizes = new TreeMap<>();
        Map<String, String> query = new HashMap<>(Map.of("list-type", "2", "prefix", prefix));
        while (true) {
            String page = new String(call("GET", "", query, new byte[0]), UTF_8);
            for (String object : elements(page, "Contents")) {
                sizes.put(
                        elements(object, "Key").get(0),
                        Long.valueOf(elements(object, "Size").get(0)));
            }
            if (!elements(page, "IsTruncated").contains("true")) {
                return sizes;
            }
            query.put(
                    "continuation-token",
                    elements(page, "NextContinuationToken").get(0));
        }
    }

    /** The keys of the multipart uploads that are neither complete nor aborted. */
    public List<String> uploads(String prefix) {
        return elements(
                new String(call("GET", "", Map.of("uploads", "", "prefix", prefix), new byte[0]), UTF_8), "Key");
    }

    /** Signed headers for a download that the caller makes in a way of its own. */
    public Map<String, String> headersToGet(String key) {
        return signature("GET", path("/" + key), "");
    }

    public URI address(String key) {
        return URI.create("http://" + host + path("/" + key));
    }

    private static List<String> elements(String xml, String name) {
        return Pattern.compile("(?s)<" + name + ">(.*?)</" + name + ">")
                .matcher(xml)
                .results()
                .map(element -> element.group(1))
                .toList();
    }

    private byte[] call(String method, String resource, Map<String, String> parameters, byte[] body) {
        String path = path(resource);
        String query = new TreeMap<>(parameters)
                .entrySet().stream()
                        .map(each -> each.getKey() + "=" + encode(each.getValue()))
                        .collect(joining("&"));
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://" + host + path + (query.isEmpty() ? "" : "?" + query)))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        signature(method, path, query).forEach(request::header);
        HttpResponse<byte[]> response =
                Unchecked.get(() -> HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
        assertThat(response.statusCode())
                .as(() -> method + " " + path + ": " + new String(response.body(), UTF_8))
                .isLessThan(300);
        return response.body();
    }

    private static String path(String resource) {
        return "/" + Seaweed.BUCKET + encode(resource).replace("%2F", "/");
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    /** Signature Version 4. */
    private Map<String, String> signature(String method, String path, String query) {
        String time = TIME.format(Instant.now());
        String scope = time.substring(0, 8) + "/us-east-1/s3/aws4_request";
        String headers = "host:" + host + "\nx-amz-content-sha256:" + UNSIGNED + "\nx-amz-date:" + time + "\n";
        String request = String.join("\n", method, path, query, headers, SIGNED_HEADERS, UNSIGNED);
        byte[] digest = Unchecked.get(() -> MessageDigest.getInstance("SHA-256").digest(request.getBytes(UTF_8)));
        byte[] key = ("AWS4" + Seaweed.OWNER.secretKey()).getBytes(UTF_8);
        for (String step : scope.split("/", -1)) {
            key = hmac(key, step);
        }
        byte[] signed = hmac(
                key,
                String.join(
                        "\n", "AWS4-HMAC-SHA256", time, scope, HexFormat.of().formatHex(digest)));
        String authorization = "AWS4-HMAC-SHA256 Credential=%s/%s, SignedHeaders=%s, Signature=%s"
                .formatted(
                        Seaweed.OWNER.accessKey(),
                        scope,
                        SIGNED_HEADERS,
                        HexFormat.of().formatHex(signed));
        return Map.of("x-amz-date", time, "x-amz-content-sha256", UNSIGNED, "authorization", authorization);
    }

    private static byte[] hmac(byte[] key, String text) {
        return Unchecked.get(() -> {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return mac.doFinal(text.getBytes(UTF_8));
        });
    }
}
