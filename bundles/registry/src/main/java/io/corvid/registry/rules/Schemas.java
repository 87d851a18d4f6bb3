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
import org.jspecify.annotations.Nullable;

/** Parses schemas with their references. Stored ones are parsed when first needed, and kept for a while. */
public final class Schemas {
    /** Of text; the parsed form takes some tens of times as much. */
    private static final int KEPT_CHARACTERS = 4_000_000;

    private static final int KEPT_MEANINGS = 200_000;

    /** A stored schema, or why it cannot be parsed at this revision of the catalog. */
    public record Parse(@Nullable ParsedSchema schema, String fault, long revision, int weight) {}

    private record Key(String context, Content content) {
        Key(Version version) {
            this(version.context(), version.content());
        }
    }

    private final Catalog catalog;
    private final Map<String, SchemaFormat> formats;
    private final Cache<Key, Parse> parses = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(KEPT_CHARACTERS)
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
            SchemaFormat format = formatOf(content);
            List<Dependency> dependencies = Dependencies.of(content, context, catalog);
            ParsedSchema schema = format.parse(content.text(), dependencies, scrutiny);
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
        return Optional.ofNullable(parses.getIfPresent(new Key(version)))
                .filter(parse -> parse.schema() != null || parse.revision() == catalog.revision());
    }

    public Parse parse(Version version) {
        return ifParsed(version).orElseGet(() -> {
            Parse parse = parseAnew(version);
            parses.put(new Key(version), parse);
            return parse;
        });
    }

    private Parse parseAnew(Version version) {
        long revision = catalog.revision();
        Content content = version.content();
        try {
            List<Dependency> dependencies = Dependencies.of(content, version.context(), catalog);
            int weight = content.text().length()
                    + dependencies.stream()
                            .mapToInt(each -> each.text().length())
                            .sum();
            return new Parse(
                    formatOf(content).parse(content.text(), dependencies, Scrutiny.STORED),
                    "",
                    revision,
                    Math.max(weight, 200));
        } catch (InvalidSchemaException e) {
            return new Parse(
                    null,
                    String.valueOf(e.getMessage()),
                    revision,
                    Math.max(content.text().length(), 200));
        }
    }

    /** Null if it cannot be parsed. It is cheap after the first time, since a look-up may ask it of every version. */
    @Nullable
    UUID meaningOf(Version version) {
        Key key = new Key(version);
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
