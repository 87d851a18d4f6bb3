package io.corvid.registry.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.SchemaFormat.Dependency;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Shorthand for tests, in whose JSON an apostrophe stands for a quotation mark. */
final class Schemas {
    private Schemas() {}

    static String json(String text) {
        return text.replace('\'', '"');
    }

    static Dependency dependency(String name, String text) {
        return new Dependency(name, json(text));
    }

    static ParsedSchema parse(String text, Dependency... dependencies) throws InvalidSchemaException {
        return new JsonFormat().parse(json(text), List.of(dependencies), Scrutiny.NEW);
    }

    static String fault(ParsedSchema schema, String payload) {
        return schema.validator().faultIn(ByteBuffer.wrap(json(payload).getBytes(UTF_8)), 0);
    }

    /** A schema that starts at definition 0. In each definition NEXT refers to the following one. */
    static String chain(int length, String definition, String last) {
        return IntStream.range(0, length)
                .mapToObj(i -> "'" + i + "':" + definition.replace("NEXT", "{'$ref':'#/definitions/" + (i + 1) + "'}"))
                .collect(joining(",", "{'$ref':'#/definitions/0','definitions':{", ",'" + length + "':" + last + "}}"));
    }

    static String list(int length, IntFunction<String> item) {
        return IntStream.range(0, length).mapToObj(item).collect(joining(",", "[", "]"));
    }
}
