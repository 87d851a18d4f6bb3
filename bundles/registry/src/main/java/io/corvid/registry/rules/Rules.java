package io.corvid.registry.rules;

import io.corvid.registry.format.SchemaFormat;
import io.corvid.registry.model.Catalog;
import java.time.InstantSource;
import java.util.List;

/** Every decision about one catalog. */
public record Rules(
        Schemas schemas,
        Lookup lookup,
        Compatibility compatibility,
        Registration registration,
        Consent consent,
        Deletion deletion,
        Settings settings) {
    public static Rules of(Catalog catalog, List<SchemaFormat> formats, InstantSource clock) {
        Schemas schemas = new Schemas(catalog, formats);
        Lookup lookup = new Lookup(catalog, schemas);
        Compatibility compatibility = new Compatibility(catalog, schemas);
        Consent consent = new Consent(catalog, clock);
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
