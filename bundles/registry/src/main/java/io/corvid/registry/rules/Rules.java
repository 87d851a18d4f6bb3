package io.corvid.registry.rules;

import io.corvid.registry.format.SchemaFormat;
import io.corvid.registry.model.Catalog;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** Every decision about one catalog. */
public record Rules(
        Schemas schemas,
        Lookup lookup,
        Compatibility compatibility,
        Registration registration,
        Consent consent,
        Deletion deletion,
        Settings settings) {
    public static Rules of(Catalog catalog, List<SchemaFormat> formats, InstantSource clock, Supplier<UUID> ids) {
        Schemas schemas = new Schemas(catalog, formats);
        Lookup lookup = new Lookup(catalog, schemas);
        Compatibility compatibility = new Compatibility(catalog, schemas);
        Consent consent = new Consent(catalog, clock, ids);
        Deletion deletion = new Deletion(catalog);
        return new Rules(
                schemas,
                lookup,
                compatibility,
                new Registration(catalog, schemas, lookup, compatibility, consent),
                consent,
                deletion,
                new Settings(catalog, deletion));
    }
}
