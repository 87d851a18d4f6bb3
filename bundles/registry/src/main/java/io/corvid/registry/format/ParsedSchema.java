package io.corvid.registry.format;

import java.util.List;
import java.util.Optional;

/** A schema with its references resolved. It is immutable and thread-safe. */
public interface ParsedSchema {
    /** The text that is stored and served. What it refers to stays a name. */
    String canonical();

    /** The canonical text with attributes in a fixed order. Parsing it gives it again as the canonical text. */
    String normalized();

    /** The text with what it refers to written out, if the language can do that, or else the canonical text. */
    String resolved();

    /** Equal for two schemas that differ only in spelling, or in what they write out. Descriptions count. */
    String meaning();

    /** The name that the record name strategies use. */
    Optional<String> recordName();

    /**
     * What stands in the way of this schema following an earlier one of its format, and what is merely doubtful. A
     * comparison that would take too long is a breaking difference that says so.
     */
    List<Difference> differencesFrom(ParsedSchema earlier, Direction direction, CompatibilityPolicy policy);

    /** The same one each time. */
    PayloadValidator validator();
}
