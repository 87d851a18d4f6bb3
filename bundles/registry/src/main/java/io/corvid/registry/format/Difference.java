package io.corvid.registry.format;

/**
 * One way in which a new schema departs from an earlier one. The texts say "the new schema" and "the earlier schema",
 * whichever of them reads.
 *
 * @param rule its name in other registries too, such as {@code READER_FIELD_MISSING_DEFAULT_VALUE}
 * @param path the place, such as {@code #/properties/b}
 * @param description a sentence that names the field and what happened to it
 * @param remedy a sentence that says what would be accepted
 * @param breaking false for what is accepted with a warning
 */
public record Difference(String rule, String path, String description, String remedy, boolean breaking) {}
