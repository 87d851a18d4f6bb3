package io.corvid.registry.json;

import io.corvid.registry.format.Direction;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a reading schema may refuse of a writing one's data, in words. In the texts READER and WRITER become "the new
 * schema" or "the earlier schema", and {0}, {1} and {2} are a finding's details.
 */
enum Change {
    TYPE(
            "WRITER allows {0}, but READER only {1}.",
            "Keep allowing {0}, or add a property of another name for the new type.",
            "Allow only {1}, or add a property of another name for the new type."),
    LIMIT(
            "READER has {0} {1}, but WRITER has {2}.",
            "Remove {0}, or make it no stricter than in the earlier schema.",
            "Set {0} to {1}, or to something stricter."),
    KEYWORD(
            "READER has {0} {1}, but WRITER has {2}.",
            "Remove {0}, or leave it as in the earlier schema.", "Set {0} to {1}."),
    MULTIPLE(
            "READER has multipleOf {0}, but WRITER has {1}.",
            "Remove multipleOf, or use a divisor of the earlier one.",
            "Set multipleOf to {0}, or to a multiple of that."),
    VALUES(
            "WRITER allows {0}, but READER only {1}.",
            "List every value that the earlier schema allows, or remove enum and const.",
            "Allow only values among {1}."),
    SUBSCHEMA(
            "Through \"{0}\", READER may refuse what WRITER allows.",
            "Remove \"{0}\", or leave it as in the earlier schema.", "Keep \"{0}\" as in the earlier schema."),
    PROPERTY_ONLY_READ(
            "READER restricts the property \"{0}\", but WRITER is open and lets it hold anything.",
            "Make it optional and set compatibilityPolicy to LENIENT, or give it the schema {}. Objects with"
                    + " \"additionalProperties\": false in both versions can gain optional properties.",
            "Keep the property, or close the object with \"additionalProperties\": false, or, if it was optional,"
                    + " set compatibilityPolicy to LENIENT."),
    PROPERTY_ONLY_WRITTEN(
            "WRITER has the property \"{0}\", but READER is closed and refuses it.",
            "Keep the property, or remove \"additionalProperties\": false, or set compatibilityPolicy to LENIENT.",
            "Leave the property out, or set compatibilityPolicy to LENIENT."),
    NOT_COVERED(
            "For {0}, READER refuses some of what WRITER allows; one names it, and the other has a general rule.",
            "Let it hold all that the earlier schema allows there.",
            "Let it hold only what the earlier schema allows there."),
    REQUIRED(
            "READER requires the property \"{0}\", but WRITER does not.",
            "Take it out of \"required\", or give it a default.", "Keep the property, and list it in \"required\"."),
    ITEM_ONLY_READ(
            "READER restricts item {0}, but WRITER lets it hold anything.",
            "Leave the item out, or give it the schema {}.",
            "Keep the item, or end the tuple with \"additionalItems\": false."),
    ITEM_ONLY_WRITTEN(
            "WRITER has item {0}, but the tuple of READER ends before it.",
            "Keep the item, or remove \"additionalItems\": false.", "Leave the item out."),
    COMBINATOR(
            "WRITER has {0} where READER has {1}.",
            "Keep {0}, or change it to anyOf with the same branches.", "Keep {1}."),
    FEWER_ALTERNATIVES(
            "WRITER has {0} alternatives, but READER has {1}.",
            "Keep every alternative of the earlier schema.", "Add no alternative to those of the earlier schema."),
    MORE_CONDITIONS(
            "READER combines {1} conditions, but WRITER only {0}.",
            "Add no condition to those of the earlier schema.", "Keep every condition of the earlier schema."),
    BRANCH(
            "The branch {0} has no compatible counterpart.",
            "Keep each branch as it was, or let it allow more.", "Keep each branch as it was, or let it allow less."),
    REQUIRED_WITH_DEFAULT(
            "READER requires the property \"{0}\", and WRITER does not. Its default helps only readers that apply it.",
            "Take it out of \"required\" to be safe.", "List it in \"required\" to be safe."),
    UNMATCHED_PROPERTY(
            "READER restricts the property \"{0}\", which no pattern of WRITER matches, so it could hold anything.",
            "Check that no earlier record has the property.", "Keep the property to be safe."),
    OVERLAP(
            "READER has more branches in oneOf than WRITER, and refuses a value that fits two of them.",
            "Check that the branches exclude each other, or use anyOf.",
            "Check that the earlier branches exclude each other."),
    TOO_COMPLEX(
            "Comparing the new schema with the earlier one is past the limit of work.",
            "Use fewer branches and shorter chains of references, or set the compatibility level to NONE.",
            "Use fewer branches and shorter chains of references, or set the compatibility level to NONE.");

    private static final Pattern PLACEHOLDER = Pattern.compile("READER|WRITER|\\{(\\d)}");

    private final String description;
    private final String backwardRemedy;
    private final String forwardRemedy;

    Change(String description, String backwardRemedy, String forwardRemedy) {
        this.description = description;
        this.backwardRemedy = backwardRemedy;
        this.forwardRemedy = forwardRemedy;
    }

    /** The others can refuse data too, but other registries accept them and their users rely on that. */
    boolean isBreaking() {
        return this != REQUIRED_WITH_DEFAULT && this != UNMATCHED_PROPERTY && this != OVERLAP;
    }

    String description(Direction direction, List<Object> details) {
        return fill(description, direction, details);
    }

    String remedy(Direction direction, List<Object> details) {
        return fill(direction == Direction.BACKWARD ? backwardRemedy : forwardRemedy, direction, details);
    }

    private static String fill(String template, Direction direction, List<Object> details) {
        return PLACEHOLDER.matcher(template).replaceAll(found -> {
            if (found.group(1) != null) {
                Object detail = details.get(Integer.parseInt(found.group(1)));
                return Matcher.quoteReplacement(Site.shortened(detail.toString()));
            }
            boolean isNew = found.group().equals("READER") == (direction == Direction.BACKWARD);
            return (found.start() == 0 ? "The " : "the ") + (isNew ? "new schema" : "earlier schema");
        });
    }
}
