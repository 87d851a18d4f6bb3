package io.corvid.serde.encrypted;

import static io.corvid.serde.encrypted.Samples.TEXT;
import static io.corvid.serde.encrypted.Samples.WITH_ID;
import static io.corvid.serde.encrypted.Samples.decrypt;
import static io.corvid.serde.encrypted.Samples.encrypt;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Test;

class SchemaIdTest {
    private static final String HEADER = "__value_schema_id";
    private static final byte[] GUID = Arrays.copyOf(new byte[] {1, 9, 9}, 17);

    private final Map<String, Object> showing = Samples.of("secret", "show.schema.id", true);

    /** Gives the id that a registry's deserializer would take from the headers. */
    public static final class HeaderReader implements Deserializer<byte[]> {
        @Override
        public byte[] deserialize(String topic, byte[] data) {
            return null;
        }

        @Override
        public byte[] deserialize(String topic, Headers headers, byte[] data) {
            Header header = headers.lastHeader(HEADER);
            return header == null ? null : header.value();
        }
    }

    private final Deserializer<byte[]> headerReader =
            Samples.reader(Samples.of("secret", "delegate", HeaderReader.class));

    private static Headers naming(byte[] id) {
        return new RecordHeaders().add(HEADER, id);
    }

    @Test
    void theIdIsHiddenUnlessItIsToBeShown() {
        assertThat(Samples.layout(encrypt(Samples.of("secret"), WITH_ID)).magicAt())
                .isZero();
    }

    @Test
    void aShownIdStandsInFrontAsTheStandardPrefix() {
        byte[] envelope = encrypt(showing, WITH_ID);

        assertThat(envelope).startsWith(0, 0, 0, 0, 7, 0xC0);
        assertThat(new String(envelope, ISO_8859_1)).doesNotContain("data");
        assertThat(decrypt(Samples.of("secret"), envelope)).isEqualTo(WITH_ID);
    }

    @Test
    void soDoesAGuidBeforeACompressedValue() {
        byte[] value = Arrays.copyOf(GUID, 1000);
        byte[] envelope = encrypt(Samples.with(showing, "compression", "zlib"), value);

        assertThat(envelope).startsWith(GUID).hasSizeLessThan(200);
        assertThat(decrypt(showing, envelope)).isEqualTo(value);
    }

    @Test
    void aPrefixCanBeNeitherTakenOffNorPutOn() {
        byte[] shown = encrypt(showing, WITH_ID);
        byte[] hidden = encrypt(Samples.of("secret"), WITH_ID);
        byte[] prefixed = new byte[5 + hidden.length];
        System.arraycopy(hidden, 0, prefixed, 5, hidden.length);

        assertThat(Samples.reason(headerReader, Arrays.copyOfRange(shown, 5, shown.length)))
                .isEqualTo(DecryptionException.Reason.CHANGED);
        assertThat(Samples.reason(headerReader, prefixed)).isEqualTo(DecryptionException.Reason.CHANGED);
    }

    @Test
    void nothingIsShownOfAValueThatHasNoId() {
        assertThatThrownBy(() -> encrypt(showing, TEXT)).hasMessageContaining("the delegate wrote no schema's id");
    }

    @Test
    void anIdInAHeaderIsAuthenticatedAndOutlastsTheHeaders() {
        byte[] envelope = Samples.writer(showing).serialize("orders", naming(GUID), WITH_ID);

        assertThat(Samples.layout(envelope).magicAt()).isZero();
        assertThat(headerReader.deserialize("orders", naming(GUID), envelope)).isEqualTo(GUID);
        assertThat(headerReader.deserialize("orders", new RecordHeaders(), envelope))
                .isEqualTo(GUID);
        assertThat(headerReader.deserialize("orders", envelope)).isEqualTo(GUID);
        assertThatThrownBy(() -> headerReader.deserialize("orders", naming(Arrays.copyOf(WITH_ID, 5)), envelope))
                .hasMessageContaining("was changed");
    }

    @Test
    void aKeysIdIsAuthenticatedWhereItIsShownAndOtherwiseLeftToItsHeader() {
        Map<String, Object> ofKeys = Samples.settings("key.secret", Samples.SECRET);
        Sealer hiding = new Sealer(new Settings(ofKeys, true));
        Sealer shown = new Sealer(new Settings(Samples.with(ofKeys, "key.show.schema.id", true), true));
        Opener opener = new Opener(new Settings(ofKeys, true));
        Headers written = new RecordHeaders().add("__key_schema_id", GUID);
        Headers other = new RecordHeaders().add("__key_schema_id", WITH_ID);

        assertThat(opener.open("orders", written, ByteBuffer.wrap(hiding.seal("orders", written, TEXT)))
                        .headers())
                .isEqualTo(written);
        assertThat(opener.open("orders", other, ByteBuffer.wrap(shown.seal("orders", null, WITH_ID)))
                        .headers())
                .isEmpty();
        assertThatThrownBy(() -> opener.open("orders", other, ByteBuffer.wrap(shown.seal("orders", written, TEXT))))
                .hasMessageContaining("A key of topic orders was changed");
    }

    @Test
    void aHeaderThatTheWriterNeverSawIsKeptFromTheDelegate() {
        Headers added = naming(GUID);

        assertThat(headerReader.deserialize("orders", added, encrypt(showing, WITH_ID)))
                .isNull();
        assertThat(added).hasSize(1);
    }
}
