package io.corvid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.corvid.boot.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A schema's text, as its file has it but for a byte-order mark. */
record SchemaFile(Path path, String text) {
    private static final int LARGEST_MEGABYTES = 2;

    /** The names are the protocol's. */
    enum Language {
        AVRO,
        JSON
    }

    /** The file is there, but holds no schema. */
    static final class Invalid extends Exception {
        private static final long serialVersionUID = 1L;

        Invalid(String reason) {
            super(reason);
        }
    }

    static SchemaFile read(Path path) throws Invalid {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(LARGEST_MEGABYTES << 20);
            if (in.read() >= 0) {
                throw new Invalid("it is larger than " + LARGEST_MEGABYTES + " MB. Split it, and use --reference");
            }
            String text =
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
            // To a registry, no text means the latest version's.
            if (text.isBlank()) {
                throw new Invalid("it is empty");
            }
            return new SchemaFile(path, text);
        } catch (CharacterCodingException e) {
            throw new Invalid("it is not text in UTF-8. Save it in that encoding");
        } catch (IOException e) {
            throw new Failure("Cannot read " + path + ": " + IoErrors.describe(e) + ".", e);
        }
    }

    /** Empty if it could be either, as {@code {"type": "string"}} can. */
    Optional<Language> language() throws Invalid {
        if (path.toString().matches("(?is).*\\.avsc")) {
            return Optional.of(Language.AVRO);
        }
        JsonNode schema = parse();
        String type = schema.path("type").asText();
        boolean avro = schema.isTextual()
                || schema.isArray()
                || type.matches("record|enum|fixed|map|int|long|float|double|bytes");
        boolean json = schema.isBoolean()
                || type.matches("object|integer|number")
                || Stream.of("$schema", "$id", "$ref", "properties", "allOf", "anyOf", "oneOf")
                        .anyMatch(schema::has);
        return avro == json ? Optional.empty() : Optional.of(avro ? Language.AVRO : Language.JSON);
    }

    private JsonNode parse() throws Invalid {
        try {
            // Avro allows comments.
            return JsonMapper.builder()
                    .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                    .build()
                    .readTree(text);
        } catch (JsonProcessingException e) {
            String place = e.getLocation() == null
                    ? ""
                    : " See line " + e.getLocation().getLineNr() + ":";
            throw new Invalid(
                    "it is not JSON, as Avro's and JSON Schema's files are." + place + " " + e.getOriginalMessage());
        }
    }
}
