package io.corvid.registry.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.SchemaFormat;
import io.corvid.registry.format.SchemaFormat.Dependency;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Digests;
import io.corvid.registry.model.Reference;
import io.corvid.registry.model.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses schemas with their references. Stored ones are parsed when first needed, and kept for a while. */
public final class Schemas {
    /** The broker shares the heap. */
    private static final int KEPT_BYTES = (int) Math.min(Runtime.getRuntime().maxMemory() / 16, 1 << 30);

    /** What a parsed schema takes for each value in its text, as measured on objects of many properties. */
    private static final int BYTES_PER_VALUE = 140;

    /** Schemas that take more are parsed one at a time. */
    private static final int LARGE_BYTES = 500_000;

    private static final int KEPT_MEANINGS = 200_000;

    /** A stored schema, or why it cannot be parsed at this revision of the catalog. */
    public record Parse(@Nullable ParsedSchema schema, String fault, long revision, int weight) {}

    /** What a reference means can change only after a removal. */
    private record Key(String context, Content content, long removals) {}

    private final Catalog catalog;
    private final Map<String, SchemaFormat> formats;
    private final Object largeParse = new Object();
    private final Cache<Key, Parse> parses = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(KEPT_BYTES)
            .<Key, Parse>weigher((key, parse) -> parse.weight())
            .build();
    private final Cache<Key, UUID> meanings = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(KEPT_MEANINGS)
            .build();

    public Schemas(Catalog catalog, List<SchemaFormat> formats) {
        this.catalog = catalog;
        this.formats = formats.stream().collect(toMap(SchemaFormat::type, format -> format));
    }

    public List<String> types() {
        return formats.keySet().stream().sorted().toList();
    }

    /** A request's schema, as it would be stored. */
    record Candidate(Content content, ParsedSchema schema) {}

    Candidate prepare(Content given, String context, boolean normalize, Scrutiny scrutiny) {
        try {
            List<Reference> references = new ArrayList<>();
            for (Reference reference : given.references()) {
                references.add(pinned(reference, context));
            }
            Content content = given.withReferences(normalize ? normalized(references) : references);
            ParsedSchema schema = parse(content, Dependencies.of(content, context, catalog), scrutiny);
            return new Candidate(content.withText(normalize ? schema.normalized() : schema.canonical()), schema);
        } catch (InvalidSchemaException e) {
            throw Refusal.invalidSchema(e.getMessage());
        }
    }

    static List<Reference> normalized(List<Reference> references) {
        return references.stream().distinct().sorted(Reference.NORMAL_ORDER).toList();
    }

    private Reference pinned(Reference reference, String context) throws InvalidSchemaException {
        if (reference.version() != Reference.LATEST) {
            return reference;
        }
        Version latest =
                catalog.latest(reference.target(context).subject()).orElseThrow(() -> Dependencies.missing(reference));
        return new Reference(reference.name(), reference.subject(), latest.number());
    }

    boolean knows(String type) {
        return formats.containsKey(type);
    }

    private ParsedSchema parse(Content content, List<Dependency> dependencies, Scrutiny scrutiny)
            throws InvalidSchemaException {
        SchemaFormat format = formatOf(content);
        if (weightOf(content, dependencies) < LARGE_BYTES) {
            return format.parse(content.text(), dependencies, scrutiny);
        }
        synchronized (largeParse) {
            return format.parse(content.text(), dependencies, scrutiny);
        }
    }

    /** About the bytes that it takes when parsed, but never so many that it could not be kept. */
    private static int weightOf(Content content, List<Dependency> dependencies) {
        long bytes = Stream.concat(
                        Stream.of(content.text()), dependencies.stream().map(Dependency::text))
                .mapToLong(text -> 4L * text.length()
                        + BYTES_PER_VALUE
                                * (1
                                        + text.chars()
                                                .filter(each -> each == ',' || each == '{')
                                                .count()))
                .sum();
        return (int) Math.min(bytes, KEPT_BYTES / 2);
    }

    private Key keyOf(Version version) {
        return new Key(
                version.context(),
                version.content(),
                version.content().references().isEmpty() ? 0 : catalog.removals());
    }

    private SchemaFormat formatOf(Content content) throws InvalidSchemaException {
        SchemaFormat format = formats.get(content.type());
        if (format == null) {
            throw new InvalidSchemaException("this registry cannot parse the schema type " + content.type()
                    + ". It takes " + String.join(" and ", types()) + ".");
        }
        return format;
    }

    /** Never parses, and so never takes long. */
    public Optional<Parse> ifParsed(Version version) {
        return Optional.ofNullable(parses.getIfPresent(keyOf(version)))
                .filter(parse -> parse.schema() != null || parse.revision() == catalog.revision());
    }

    public Parse parse(Version version) {
        return ifParsed(version).orElseGet(() -> {
            Key key = keyOf(version);
            Parse parse = parseAnew(version);
            parses.put(key, parse);
            return parse;
        });
    }

    private Parse parseAnew(Version version) {
        long revision = catalog.revision();
        Content content = version.content();
        try {
            List<Dependency> dependencies = Dependencies.of(content, version.context(), catalog);
            return new Parse(
                    parse(content, dependencies, Scrutiny.STORED), "", revision, weightOf(content, dependencies));
        } catch (InvalidSchemaException e) {
            return new Parse(null, String.valueOf(e.getMessage()), revision, BYTES_PER_VALUE);
        }
    }

    /** Null if it cannot be parsed. It is cheap after the first time, since a look-up may ask it of every version. */
    @Nullable
    UUID meaningOf(Version version) {
        Key key = keyOf(version);
        UUID meaning = meanings.getIfPresent(key);
        ParsedSchema schema = meaning == null ? parse(version).schema() : null;
        if (schema != null) {
            meaning = meaningOf(schema);
            meanings.put(key, meaning);
        }
        return meaning;
    }

    static UUID meaningOf(ParsedSchema schema) {
        return Digests.asUuid(Digests.of("SHA-256").digest(schema.meaning().getBytes(UTF_8)));
    }
}
