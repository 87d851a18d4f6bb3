package io.corvid.registry.avro;

import io.corvid.registry.format.SchemaFormat.Scrutiny;

/** The limits of one schema together with all that it refers to. They bound what parsing takes. */
final class Allowance {
    /** Of types within types, and of the JSON in a default or a property. */
    static final int DEPTH = 100;

    static final int CHARACTERS = 4_000_000;
    static final int TOKENS = 250_000;

    private final int factor;
    private long characters;
    private long tokens;

    Allowance(Scrutiny scrutiny) {
        // The canonical text of a schema that only just fitted may be longer, and must still parse.
        factor = scrutiny == Scrutiny.NEW ? 1 : 2;
    }

    void spendCharacters(int count) {
        characters += count;
        if (characters > (long) CHARACTERS * factor) {
            throw tooLarge(CHARACTERS, "characters");
        }
    }

    void spendToken() {
        tokens++;
        if (tokens > (long) TOKENS * factor) {
            throw tooLarge(TOKENS, "JSON tokens");
        }
    }

    static void checkDepth(int depth, Place place) {
        if (depth > DEPTH) {
            throw new SchemaFault(place, "the nesting is deeper than " + DEPTH + " levels. Flatten the schema.");
        }
    }

    private SchemaFault tooLarge(int limit, String unit) {
        return new SchemaFault("With its references and full names written out, the schema has more than "
                + limit * factor + " " + unit + ". Split it into smaller schemas.");
    }
}
