package io.corvid.s3.sdk;

import io.corvid.credentials.Causes;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.TrustManager;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The SDK's client, set up so that other makers' servers take its requests. */
final class Connection implements AutoCloseable {
    private static final int ATTEMPTS = 4;
    private static final int MOST_CONNECTIONS = 128;
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);

    /** Something that the SDK does. */
    interface Use<T> {
        T of(S3Client client);
    }

    private final DefaultCredentialsProvider chain =
            DefaultCredentialsProvider.builder().build();
    private final S3Client client;

    Connection(S3Settings settings) throws IOException {
        Duration timeout = settings.timeout();
        TrustManager[] trust = settings.trust();
        AwsCredentialsProvider credentials = settings.hasKeys()
                ? StaticCredentialsProvider.create(
                        AwsBasicCredentials.create(settings.get("access.key"), settings.get("secret.key")))
                : chain;
        Optional<URI> endpoint = settings.endpoint();
        Optional<Region> region = settings.region().map(Region::of).or(() -> endpoint.map(any -> Region.US_EAST_1));
        try {
            client = withOwnLoader(() -> {
                S3ClientBuilder builder = S3Client.builder()
                        .httpClientBuilder(Apache5HttpClient.builder()
                                .maxConnections(MOST_CONNECTIONS)
                                .connectionTimeout(CONNECT_LIMIT)
                                .socketTimeout(timeout)
                                .expectContinueEnabled(false)
                                .tlsTrustManagersProvider(() -> trust))
                        .credentialsProvider(credentials)
                        .region(region.orElseGet(() -> new DefaultAwsRegionProviderChain().getRegion()))
                        // Many servers know no checksum but Content-MD5, and no body in signed chunks.
                        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                        .addPlugin(LegacyMd5Plugin.create())
                        // Waiting for 100 Continue costs a round trip, or three seconds where a proxy drops it.
                        .serviceConfiguration(
                                s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
                        .overrideConfiguration(calls -> calls.apiCallAttemptTimeout(timeout)
                                .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                        .maxAttempts(ATTEMPTS)
                                        // It would go on refusing retries for a while after an outage.
                                        .circuitBreakerEnabled(false)
                                        .build()));
                endpoint.ifPresent(uri -> builder.endpointOverride(uri).forcePathStyle(true));
                return builder.build();
            });
        } catch (SdkClientException e) {
            throw new IOException(
                    region.isEmpty()
                            ? "corvid.s3.region is not set, and the AWS SDK finds none. Set it, or corvid.s3.endpoint"
                            : "the AWS SDK does not start: " + Causes.of(e),
                    e);
        }
    }

    <T> T use(Use<T> use) {
        return withOwnLoader(() -> use.of(client));
    }

    /** The SDK looks for its parts through the thread's class loader, also when it renews credentials. */
    private static <T> T withOwnLoader(Supplier<T> action) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(Connection.class.getClassLoader());
        try {
            return action.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Override
    public void close() {
        client.close();
        chain.close();
    }
}
