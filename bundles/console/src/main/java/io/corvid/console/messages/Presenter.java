package io.corvid.console.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.corvid.console.web.Json;
import io.corvid.serde.encrypted.internal.Envelope;
import io.corvid.serde.encrypted.internal.Part;
import io.corvid.serde.encrypted.internal.Reading;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a record's bytes are, and writes them out.
 *
 * @param schemas finds one by its id
 * @param longest how many characters of a key or a value are written
 * @param indented whether JSON gets a line for each value
 */
public record Presenter(Function<String, Optional<Schemas.Known>> schemas, int longest, boolean indented) {
    private static final int MOST_HEADERS = 100;
    private static final int LONGEST_SEARCHED = 16 << 20;
    private static final int MOST_GROWTH = 100;
    private static final int ID_PREFIX = 1 + Integer.BYTES;
    private static final Pattern NO_TEXT = Pattern.compile("[\\x00-\\x08\\x0B\\x0E-\\x1A\\x1C-\\x1F\\uFFFD]");
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_CONTENT).build();

    private interface Writing {
        void to(JsonGenerator out) throws IOException;
    }

    public static Presenter ofRows(Schemas schemas) {
        return new Presenter(schemas::find, 600, false);
    }

    public static Presenter ofOneMessage(Schemas schemas) {
        return new Presenter(schemas::find, 100_000, true);
    }

    /** Whether the text occurs, in any letter case, in the key, the value or a header. Nothing in it is special. */
    public static Predicate<ConsumerRecord<byte[], byte[]>> containing(String text, Schemas schemas) {

        String wanted = text.toLowerCase(Locale.ROOT);
        Predicate<Content> has = content -> !content.format().equals("binary")
                && content.text().toLowerCase(Locale.ROOT).contains(wanted);
        Predicate<byte[]> hasRaw = bytes -> bytes != null
                && new String(bytes, UTF_8).toLowerCase(Locale.ROOT).contains(wanted);
        return record -> wanted.isEmpty()
                || hasRaw.test(record.value())
                || hasRaw.test(record.key())
                || Stream.of(record.headers().toArray())
                        .anyMatch(header -> hasRaw.test(header.key().getBytes(UTF_8)) || hasRaw.test(header.value()))
                || has.test(decoded(Part.VALUE, record.value(), record.headers(), schemas))
                || has.test(decoded(Part.KEY, record.key(), record.headers(), schemas));
    }

    /** A few bytes of Avro can claim endless items, so the text is limited by their number too. */
    private static Content decoded(Part part, byte @Nullable [] bytes, Headers headers, Schemas schemas) {
        long longest = bytes == null ? 0 : Math.min(LONGEST_SEARCHED, MOST_GROWTH * (bytes.length + 100L));
        return new Presenter(schemas::find, (int) longest, false).show(part, bytes, headers);
    }

    public Message show(ConsumerRecord<byte[], byte[]> record) {
        Header[] headers = record.headers().toArray();
        Presenter brief = new Presenter(schemas, longest / 10, false);
        return new Message(
                record.partition(),
                record.offset(),
                record.timestamp(),
                show(Part.KEY, record.key(), record.headers()),
                show(Part.VALUE, record.value(), record.headers()),
                Stream.of(headers)
                        .limit(indented ? MOST_HEADERS : 0)
                        .map(header -> new Message.Header(
                                brief.plain(header.key().getBytes(UTF_8)).text(),
                                header.value() == null ? Content.NONE : brief.plain(header.value())))
                        .toList(),
                headers.length);
    }

    Content show(Part part, byte @Nullable [] bytes, Headers headers) {
        if (bytes == null) {
            return Content.NONE;
        }
        if (Envelope.read(ByteBuffer.wrap(bytes)) != Reading.Flaw.PLAINTEXT) {
            return new Content("encrypted", bytes.length, "", false, null, null);
        }
        Optional<String> inHeader = Optional.ofNullable(headers.lastHeader(part.schemaHeader()))
                .map(Header::value)
                .flatMap(Presenter::idIn);
        int start = inHeader.isPresent() ? 0 : Envelope.schemaPrefixIn(ByteBuffer.wrap(bytes));
        return inHeader.or(() -> idIn(bytes))
                .flatMap(id -> schemas.apply(id).map(schema -> under(schema, id, bytes, start)))
                .orElseGet(() -> plain(bytes));
    }

    private static Optional<String> idIn(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return switch (Envelope.schemaPrefixIn(buffer)) {
            case 0 -> Optional.empty();
            case ID_PREFIX -> Optional.of(buffer.getInt(1)).filter(id -> id > 0).map(String::valueOf);
            default -> Optional.of(new UUID(buffer.getLong(1), buffer.getLong(1 + Long.BYTES)).toString());
        };
    }

    private Content under(Schemas.Known schema, String id, byte[] bytes, int start) {
        if (schema.equals(Schemas.Known.UNTOLD)) {
            return plain(bytes).named(id, "Its schema could not be looked up.");
        }
        Schema avro = schema.avro();
        try {
            if (avro != null) {
                return json("avro", bytes, out -> AvroToJson.write(avro, bytes, start, out))
                        .named(id, null);
            }
            return schema.type().equals("JSON")
                    ? json("json", bytes, out -> copy(bytes, start, out)).named(id, null)
                    : plain(bytes).named(id, "The console decodes Avro and JSON Schema only.");
        } catch (IOException e) {
            return plain(bytes).named(id, "It does not fit the schema that it names.");
        }
    }

    /** Only as many bytes are looked at as could be shown. */
    private Content plain(byte[] bytes) {
        int looked = (int) Math.min(bytes.length, 4L * longest + 4);
        String text = new String(bytes, 0, looked, UTF_8);
        Excerpt excerpt = new Excerpt(longest);
        try {
            if (NO_TEXT.matcher(text)
                    .region(0, Math.min(text.length(), longest))
                    .find()) {
                int shown = Math.min(bytes.length, longest / 3);
                return new Content(
                        "binary",
                        bytes.length,
                        HexFormat.ofDelimiter(" ").formatHex(bytes, 0, shown),
                        shown < bytes.length,
                        null,
                        null);
            }
            Optional<Content> json = text.stripLeading().matches("(?s)[{\\[].*") ? asJson(bytes) : Optional.empty();
            if (json.isPresent()) {
                return json.get();
            }
            excerpt.write(text);
            return new Content("text", bytes.length, text, false, null, null);
        } catch (IOException full) {
            return new Content("text", bytes.length, excerpt.toString(), true, null, null);
        }
    }

    private Optional<Content> asJson(byte[] bytes) {
        try {
            return Optional.of(json("json", bytes, out -> copy(bytes, 0, out)));
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    private Content json(String format, byte[] bytes, Writing writing) throws IOException {
        Excerpt excerpt = new Excerpt(longest);
        try (JsonGenerator out = JSON.createGenerator(excerpt)) {
            writing.to(indented ? out.setPrettyPrinter(Json.indentation()) : out);
        } catch (Excerpt.Full full) {
            return new Content(format, bytes.length, excerpt.toString(), true, null, null);
        }
        return new Content(format, bytes.length, excerpt.toString(), false, null, null);
    }

    /** Numbers are copied as they are written. */
    private static void copy(byte[] bytes, int start, JsonGenerator out) throws IOException {
        try (JsonParser in = JSON.createParser(bytes, start, bytes.length - start)) {
            do {
                JsonToken token = in.nextToken();
                if (token == null) {
                    throw new EOFException();
                } else if (token.isNumeric()) {
                    out.writeNumber(in.getText());
                } else {
                    out.copyCurrentEvent(in);
                }
            } while (!in.getParsingContext().inRoot());
            if (in.nextToken() != null) {
                throw new IOException("it goes on after its end");
            }
        }
    }
}
