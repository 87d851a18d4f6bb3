package io.corvid.serde.encrypted;

import static io.corvid.serde.encrypted.Samples.SECRET;
import static io.corvid.serde.encrypted.Samples.TEXT;
import static io.corvid.serde.encrypted.Samples.decrypt;
import static io.corvid.serde.encrypted.Samples.encrypt;
import static io.corvid.serde.encrypted.Samples.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.provider.DirectoryConfigProvider;
import org.apache.kafka.common.config.types.Password;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static AbstractThrowableAssert<?, ?> assertRefused(Map<String, ?> settings) {
        return assertThatThrownBy(() -> Samples.writer(settings)).isInstanceOf(ConfigException.class);
    }

    @Test
    void withoutAKeyNothingStartsAndNothingIsWritten() {
        assertRefused(Map.of()).hasMessageContainingAll("corvid.encryption.secret", "truststore.location");
        assertRefused(Samples.truststore(Path.of("nowhere.pem"))).hasMessageContaining("nowhere.pem is missing");
        assertThatThrownBy(() -> Samples.reader(Map.of())).hasMessageContaining("keystore.location");
        assertThatThrownBy(() -> new EncryptedSerde<>().configure(Map.of(), false))
                .hasMessageContaining("There is no key");
        assertThatThrownBy(() -> new EncryptedSerializer<>().serialize("orders", TEXT))
                .hasMessageContaining("call configure");
    }

    @Test
    void aShortSecretIsRefusedAndNotQuoted() {
        assertRefused(settings("secret", "fifteen letters      "))
                .hasMessageContaining("at least 16 characters")
                .hasMessageNotContaining("fifteen");
    }

    @Test
    void aSecretIsTheSameHoweverItWasSaved() {
        byte[] envelope = encrypt(Samples.of("secret"), TEXT);
        String decomposed = Normalizer.normalize(SECRET, Normalizer.Form.NFD);

        assertThat(decrypt(settings("secret", " " + decomposed + "\r\n"), envelope))
                .isEqualTo(TEXT);
        assertThat(decrypt(settings("secret", new Password(SECRET)), envelope)).isEqualTo(TEXT);
        assertRefused(settings("secret", SECRET.toCharArray())).hasMessageContaining("as a String");
    }

    @Test
    void aPlaceholderIsResolvedOrElseNeverBecomesTheSecret(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("orders"), SECRET + "\n");
        Map<String, Object> providers = Map.of(
                "config.providers", "dir", "config.providers.dir.class", DirectoryConfigProvider.class.getName());
        String found = "${dir:" + directory + ":orders}";
        String missing = "${dir:" + directory + ":other}";

        assertThat(decrypt(Samples.of("secret"), encrypt(Samples.with(providers, "secret", found), TEXT)))
                .isEqualTo(TEXT);
        assertRefused(Samples.with(providers, "secret", missing)).hasMessageContaining(missing);
        assertRefused(settings("secret", found)).hasMessageContaining("config.providers");
        assertThatThrownBy(() -> new EncryptedConverter().configure(Samples.with(providers, "secret", found), false))
                .hasMessageContaining("not resolved");
    }

    @ParameterizedTest
    @CsvSource({
        "secrett, hush, is no setting",
        "accepted.old.key.secret, hush, is no setting",
        "compression, hush, none or zlib",
        "show.schema.id, hush, false or true",
        "data.key.max.records, hush, from 1 to 100000000",
        "data.key.max.records, 100000001, from 1 to 100000000",
        "data.key.max.age.ms, 0, from 1 to 86400000",
        "truststore.location, hush, not both",
        "delegate, com.example.Missing, not found",
        "delegate, java.lang.String, a Serializer or a Serde"
    })
    void aMistakeIsNamed(String name, String value, String message) {
        assertRefused(Samples.of("secret", name, value))
                .hasMessageContainingAll(name, message)
                .hasMessageNotContaining("hush");
    }

    @ParameterizedTest
    @CsvSource({"rsa1024, Use RSA", "ed25519, Use RSA", "secp256k1, Use RSA", "authority, is an authority's"})
    void anUnfitRecipientIsNamed(String certificate, String message) {
        assertRefused(Samples.truststore(Samples.pem(certificate)))
                .hasMessageContainingAll("CN=test " + certificate, message);
    }

    @Test
    void aDelegateGetsNoSecret() {
        Map<String, Object> all = Samples.of("secret");
        all.put("schema.registry.url", "its own");

        assertThat(new Settings(all, false).forDelegate()).containsOnlyKeys("schema.registry.url");
    }
}
