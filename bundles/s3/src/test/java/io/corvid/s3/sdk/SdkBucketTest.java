package io.corvid.s3.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import io.corvid.s3.Bucket;
import io.corvid.s3.BucketException;
import io.corvid.s3.Buckets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the SDK sends, and what is made of a server's answers. */
class SdkBucketTest {
    private record Request(Headers headers, String body) {}

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Bucket bucket;
    private volatile int status = 200;
    private volatile String answer = "<DeleteResult/>";

    SdkBucketTest() throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                requests.add(new Request(exchange.getRequestHeaders(), body));
                exchange.sendResponseHeaders(status, answer.length());
                exchange.getResponseBody().write(answer.getBytes(UTF_8));
            }
        });
        server.start();
        bucket = Buckets.of(Map.of(
                        "corvid.s3.endpoint",
                                "http://127.0.0.1:" + server.getAddress().getPort(),
                        "corvid.s3.bucket", "bucket",
                        "corvid.s3.prefix", "ours",
                        "corvid.s3.kms.key.id", "alias/a",
                        "corvid.s3.access.key", "key",
                        "corvid.s3.secret.key", "secret"))
                .open();
    }

    @AfterEach
    void close() {
        bucket.close();
        server.stop(0);
    }

    @Test
    void manyKeysAreDeletedInBatchesThatCarryTheirMd5() throws Exception {
        bucket.delete(IntStream.range(0, 2001).mapToObj(Integer::toString).toList());

        assertThat(requests)
                .extracting(request -> request.body().split("<Key>ours/", -1).length - 1)
                .containsExactly(1000, 1000, 1);
        for (Request request : requests) {
            byte[] md5 = MessageDigest.getInstance("MD5").digest(request.body().getBytes(UTF_8));
            assertThat(request.headers().getFirst("Content-MD5"))
                    .isEqualTo(Base64.getEncoder().encodeToString(md5));
        }
    }

    @Test
    void aDeletionThatFailsWithinASuccessfulAnswerIsAFailure() {
        answer = "<DeleteResult><Error><Key>ours/a</Key><Code>AccessDenied</Code></Error></DeleteResult>";

        assertThatThrownBy(() -> bucket.delete(List.of("a")))
                .hasMessageContaining("denies s3:DeleteObject on s3://bucket/ours/a");
    }

    @Test
    void aLargeUploadIsPlainAndAsksForItsEncryption() throws IOException {
        bucket.put("a", new byte[2 << 20]);

        Headers headers = requests.get(0).headers();
        assertThat(requests.get(0).body().length()).isEqualTo(2 << 20);
        assertThat(headers.getFirst("Expect")).isNull();
        assertThat(headers.getFirst("x-amz-server-side-encryption")).isEqualTo("aws:kms");
        assertThat(headers.getFirst("x-amz-server-side-encryption-aws-kms-key-id"))
                .isEqualTo("alias/a");
    }

    @ParameterizedTest
    @CsvSource({
        "404, NoSuchKey, MISSING, s3://bucket/ours/a is missing",
        "404, NoSuchBucket, MISCONFIGURED, corvid.s3.bucket",
        "403, InvalidAccessKeyId, MISCONFIGURED, corvid.s3.access.key",
        "403, SignatureDoesNotMatch, MISCONFIGURED, corvid.s3.secret.key",
        "403, AccessDenied, DENIED, denies s3:GetObject on s3://bucket/ours/a",
        "301, PermanentRedirect, MISCONFIGURED, corvid.s3.region",
        "416, InvalidRange, DAMAGED, cut short",
        "404, '', MISCONFIGURED, that it is a server of S3",
        "500, InternalError, UNAVAILABLE, fails s3:GetObject"
    })
    void aRefusalNamesWhatToMend(int refusal, String code, BucketException.Kind kind, String remedy) {
        status = refusal;
        answer = "<Error><Code>" + code + "</Code></Error>";

        assertThatThrownBy(() -> bucket.get("a"))
                .hasMessageContaining(remedy)
                .isInstanceOfSatisfying(
                        BucketException.class,
                        failure -> assertThat(failure.is(kind)).isTrue());
        assertThat(requests).hasSize(kind == BucketException.Kind.UNAVAILABLE ? 4 : 1);
    }
}
