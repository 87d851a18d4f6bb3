package io.corvid.registry.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.corvid.registry.format.PayloadValidator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Checks that a payload is one JSON value in UTF-8, and that the schema allows it. */
final class JsonValidator implements PayloadValidator {
    private static final int MAX_BYTES = 8 * 1024 * 1024;
    private static final long BASE_STEPS = 1_000_000;
    private static final long STEPS_PER_BYTE = 1000;
    private static final long MAX_STEPS = 100_000_000;
    private static final int MAX_DEPTH = 1000;
    private static final JsonFactory FACTORY = JsonValues.limitedFactory();

    private final Shape root;

    JsonValidator(Shape root) {
        this.root = root;
    }

    @Override
    public @Nullable String faultIn(ByteBuffer payload, int start) {
        int length = payload.limit() - start;
        if (length > MAX_BYTES) {
            return "The payload has " + length + " bytes, and the limit for JSON is " + MAX_BYTES;
        }
        try {
            // Jackson would also take UTF-16, and some malformed UTF-8.
            CharBuffer text = UTF_8.newDecoder().decode(payload.slice(start, length));
            return faultIn(text, new Budget(Math.min(MAX_STEPS, BASE_STEPS + STEPS_PER_BYTE * length), MAX_DEPTH));
        } catch (CharacterCodingException e) {
            return "The payload is not UTF-8";
        } catch (StreamConstraintsException | NumberFormatException e) {
            return "The payload is past a limit: " + JsonValues.LIMITS;
        } catch (JsonValues.RepeatedKeyException e) {
            return "The payload repeats a key" + JsonValues.position(e.getLocation());
        } catch (JsonProcessingException e) {
            return "The payload is not JSON" + JsonValues.position(e.getLocation()); // Jackson's message quotes it.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (Budget.ExhaustedException | StackOverflowError e) {
            return "Checking the payload is past the limit of work; simplify the schema's patterns and combinations,"
                    + " or send less";
        }
    }

    private @Nullable String faultIn(CharBuffer text, Budget budget) throws IOException {
        try (JsonParser parser = FACTORY.createParser(text.array(), 0, text.limit())) {
            if (parser.nextToken() == null) {
                return "The payload is empty, which is not JSON";
            }
            Object value = JsonValues.read(parser);
            if (parser.nextToken() != null) {
                return "The payload is not JSON: it goes on" + JsonValues.position(parser.currentTokenLocation());
            }
            Fault fault = new Validation(budget).check(root, value);
            return fault == null ? null : fault.message();
        }
    }
}
