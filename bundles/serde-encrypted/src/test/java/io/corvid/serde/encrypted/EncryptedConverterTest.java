package io.corvid.serde.encrypted;

import static io.corvid.serde.encrypted.Samples.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.ServiceLoader;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.StringConverter;
import org.junit.jupiter.api.Test;

class EncryptedConverterTest {
    private static Converter converter(Map<String, Object> settings) {
        Converter converter = new EncryptedConverter();
        converter.configure(Samples.with(settings, "delegate", StringConverter.class.getName()), false);
        return converter;
    }

    @Test
    void aSourceNeedsOnlyCertificatesAndWritesWhatSinksAndConsumersRead() {
        Converter source = converter(Samples.truststore(Samples.pem("rsa")));
        byte[] envelope = source.fromConnectData("orders", new RecordHeaders(), Schema.STRING_SCHEMA, "text");

        assertThat(converter(Samples.of("rsa"))
                        .toConnectData("orders", envelope)
                        .value())
                .isEqualTo("text");
        assertThat(Samples.decrypt(Samples.of("rsa"), envelope)).asString(UTF_8).isEqualTo("text");
        assertThatThrownBy(() -> source.toConnectData("orders", envelope)).hasMessageContaining("keystore.location");
    }

    @Test
    void nullStaysNull() {
        Converter converter = converter(Samples.of("secret"));

        assertThat(converter.fromConnectData("orders", Schema.OPTIONAL_STRING_SCHEMA, null))
                .isNull();
        assertThat(converter.toConnectData("orders", null)).isEqualTo(SchemaAndValue.NULL);
    }

    @Test
    void aSinkGetsNoCiphertextOfADestroyedKey() {
        Converter sink = converter(Samples.of("secret", "allow.plaintext", true));

        assertThatThrownBy(() -> sink.toConnectData("orders", Samples.encrypt(Samples.of("rsa"), TEXT)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("needs the private key with the id")
                .hasCauseInstanceOf(DecryptionException.class);
    }

    @Test
    void theDelegateIsFoundThroughTheContextClassLoader() {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        ClassLoader plugins = new ClassLoader(null) {
            @Override
            protected Class<?> findClass(String alias) {
                assertThat(alias).isEqualTo("StringConverter");
                return StringConverter.class;
            }
        };
        Converter converter = new EncryptedConverter();
        Thread.currentThread().setContextClassLoader(plugins);
        try {
            converter.configure(Samples.of("secret", "delegate", "StringConverter"), false);
            assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(plugins);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }

        assertThat(converter.fromConnectData("orders", null, "text")).hasSize(74);
    }

    @Test
    void connectDiscoversItAndKnowsWhichSettingsAreSecret() {
        assertThat(ServiceLoader.load(Converter.class)).hasAtLeastOneElementOfType(EncryptedConverter.class);
        assertThat(new EncryptedConverter().config().configKeys().get("corvid.encryption.secret").type)
                .isEqualTo(ConfigDef.Type.PASSWORD);
    }
}
