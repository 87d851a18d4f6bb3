package io.corvid.s3.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.s3.Buckets;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class S3SettingsTest {
    private static S3Settings with(String name, String value) {
        Map<String, String> settings = new HashMap<>(Map.of(
                "corvid.s3.endpoint", "http://127.0.0.1:1",
                "corvid.s3.bucket", "bucket",
                "corvid.s3.access.key", "key",
                "corvid.s3.secret.key", "secret"));
        settings.put(Buckets.PREFIX + name, value);
        return new S3Settings(settings);
    }

    @ParameterizedTest
    @CsvSource({
        "bucket, ''",
        "bucket, s3://bucket",
        "bucket, bucket/folder",
        "endpoint, localhost:9000",
        "endpoint, http://localhost/bucket",
        "region, eu west",
        "prefix, a/../b",
        "prefix, a//b",
        "secret.key, ''",
        "encryption, rot13",
        "timeout.ms, 999",
        "timeout.ms, 30s",
        "truststore.location, /no/such/file.pem"
    })
    void aMalformedSettingIsNamed(String name, String value) {
        assertThatThrownBy(() -> new SdkBucket(with(name, value)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(Buckets.PREFIX + name);
    }

    @Test
    void aPasswordInTheEndpointIsNotRepeated() {
        assertThatThrownBy(
                        () -> with("endpoint", "https://me:hunter2@localhost").endpoint())
                .hasMessageContaining("corvid.s3.endpoint")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource({"'', ''", "/, ''", "a, a/", "/a/b/, a/b/"})
    void aPrefixIsAFolder(String given, String used) throws IOException {
        assertThat(with("prefix", given).prefix()).isEqualTo(used);
    }

    @Test
    void aKeyOfKmsImpliesItsKindOfEncryption() throws IOException {
        assertThat(with("kms.key.id", "alias/a").encryption()).hasToString("aws:kms");
        assertThatThrownBy(() -> new S3Settings(Map.of("corvid.s3.kms.key.id", "a", "corvid.s3.encryption", "AES256"))
                        .encryption())
                .hasMessageContaining("remove corvid.s3.kms.key.id");
    }
}
