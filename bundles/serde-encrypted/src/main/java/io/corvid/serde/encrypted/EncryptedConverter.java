package io.corvid.serde.encrypted;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.storage.Converter;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts what another of Kafka Connect's converters writes, and decrypts what it reads. With only a truststore it
 * serves sources, and with only a keystore sinks.
 *
 * <p>Null stays null. A record that cannot be decrypted gives a {@link DataException}, whose cause is the {@link
 * DecryptionException}.
 */
public final class EncryptedConverter implements Converter, Versioned, Closeable {
    private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";

    private record Parts(
            Converter delegate,
            @Nullable Sealer sealer,
            @Nullable Opener opener) {}

    private volatile @Nullable Parts parts;

    /** Placeholders are the worker's to resolve: a connector's author must not choose the providers. */
    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        Settings own = new Settings(settings, isKey).withSomeKey();
        Sealer sealer = own.canEncrypt() ? new Sealer(own) : null;
        Opener opener = own.canDecrypt() ? new Opener(own) : null;
        Converter delegate = (Converter) Delegates.make(own, BYTES, Converter.class);
        parts = inPluginOf(delegate, () -> {
            delegate.configure(own.forDelegate(), isKey);
            return new Parts(delegate, sealer, opener);
        });
    }

    @Override
    public byte @Nullable [] fromConnectData(String topic, @Nullable Schema schema, @Nullable Object value) {
        return fromConnectData(topic, null, schema, value);
    }

    @Override
    public byte @Nullable [] fromConnectData(
            String topic, @Nullable Headers headers, @Nullable Schema schema, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        Parts own = parts;
        if (own == null || own.sealer() == null) {
            throw new ConnectException(Sealer.NEEDS_KEY);
        }
        byte[] converted = inPluginOf(
                own.delegate(),
                () -> headers == null
                        ? own.delegate().fromConnectData(topic, schema, value)
                        : own.delegate().fromConnectData(topic, headers, schema, value));
        try {
            return converted == null ? null : own.sealer().seal(topic, headers, converted);
        } catch (SerializationException e) {
            throw new DataException(e.getMessage(), e);
        }
    }

    @Override
    public SchemaAndValue toConnectData(String topic, byte @Nullable [] data) {
        return toConnectData(topic, null, data);
    }

    @Override
    public SchemaAndValue toConnectData(String topic, @Nullable Headers headers, byte @Nullable [] data) {
        if (data == null) {
            return SchemaAndValue.NULL;
        }
        Parts own = parts;
        if (own == null || own.opener() == null) {
            throw new ConnectException(Opener.NEEDS_KEY);
        }
        try {
            Opener.Opened opened = own.opener().open(topic, headers, ByteBuffer.wrap(data));
            return inPluginOf(
                    own.delegate(),
                    () -> opened.headers() == null
                            ? own.delegate().toConnectData(topic, opened.bytes())
                            : own.delegate().toConnectData(topic, opened.headers(), opened.bytes()));
        } catch (DecryptionException e) {
            throw new DataException(e.getMessage(), e);
        }
    }

    /** The delegate may be another plugin, and finds its libraries as it would if Connect had called it. */
    private static <T> T inPluginOf(Converter delegate, Supplier<T> call) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(delegate.getClass().getClassLoader());
        try {
            return call.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Override
    public ConfigDef config() {
        ConfigDef all = new ConfigDef();
        for (Setting setting : Setting.values()) {
            all.define(
                    setting.toString(),
                    setting.isSensitive() ? ConfigDef.Type.PASSWORD : ConfigDef.Type.STRING,
                    setting.otherwise().isEmpty() ? null : setting.otherwise(),
                    ConfigDef.Importance.MEDIUM,
                    setting.meaning());
        }
        return all;
    }

    @Override
    public String version() {
        return requireNonNullElse(getClass().getPackage().getImplementationVersion(), "undefined");
    }

    @Override
    public void close() throws IOException {
        Parts own = parts;
        // In Kafka 3.9 a converter need not be closeable.
        Object delegate = own == null ? null : own.delegate();
        if (delegate instanceof Closeable closeable) {
            closeable.close();
        }
    }
}
