package io.corvid.authorizer.restricted.policy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.authorizer.restricted.policy.Policy.Audience;
import io.corvid.authorizer.restricted.policy.Policy.Fence;
import io.corvid.authorizer.restricted.policy.Policy.Permission;
import io.corvid.authorizer.restricted.policy.Policy.Rule;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a policy's YAML. Whatever could be read in two ways is refused. */
final class PolicyReader {
    private static final Pattern PRINCIPAL = Pattern.compile("\\*|\\p{Alpha}+:.+");
    private static final Pattern SPACE_AFTER_TYPE = Pattern.compile("[\\w-]+:\\s");
    private static final Pattern SECOND_ITEM = Pattern.compile("[,;\\s][\\w-]{1,20}:");
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendPattern("['T'][ ]")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[ ][XXX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private interface Reader<T> {
        T read(Yaml yaml) throws PolicyException;
    }

    private final Map<String, Names> groups;
    private final Map<String, List<Permission>> roles;

    private PolicyReader(Map<String, Yaml> top) throws PolicyException {
        groups = section(top.get("groups"), members -> new Names(each(members, PolicyReader::principal)));
        roles = section(
                top.get("roles"), role -> each(role, item -> permission(item, item.fields("operations", "resources"))));
    }

    static Policy read(String text) throws PolicyException {
        if (text.contains("\uFFFD")) {
            throw new PolicyException(Yaml.lineOf(text, "\uFFFD"), "it is not in UTF-8. Save the file as UTF-8");
        }
        Yaml root = Yaml.parse(text);
        Map<String, Yaml> top = root.fields("version", "groups", "roles", "rules", "fences");
        Yaml version = required(root, top, "version");
        if (!version.text().equals("1")) {
            throw version.wrong("this release reads 'version: 1' only");
        }
        PolicyReader reader = new PolicyReader(top);
        return new Policy(
                reader.groups,
                reader.roles,
                section(top.get("rules"), reader::rule),
                section(top.get("fences"), reader::fence));
    }

    private Rule rule(Yaml rule) throws PolicyException {
        Map<String, Yaml> fields = rule.fields(
                "effect",
                "roles",
                "operations",
                "resources",
                "principals",
                "groups",
                "networks",
                "valid-from",
                "valid-until");
        Yaml effect = required(rule, fields, "effect");
        if (!effect.text().matches("(?i)allow|deny")) {
            throw effect.wrong("the effect is \"" + effect.text() + "\". Write allow or deny");
        }
        List<String> named = each(fields.get("roles"), role -> reference(role, "role", roles.keySet()));
        boolean hasOwn = fields.containsKey("operations") || fields.containsKey("resources");
        if (named.isEmpty() && !hasOwn) {
            throw rule.wrong("the rule is about nothing. Give it roles, or operations and resources");
        }
        Audience audience = audience(fields);
        if (audience.groups().isEmpty() && audience.principals().texts().isEmpty()) {
            throw rule.wrong("the rule is about nobody. Give it principals or groups; \"*\" is everyone");
        }
        Instant from = moment(fields.get("valid-from"), Instant.MIN);
        Instant until = moment(fields.get("valid-until"), Instant.MAX);
        if (!from.isBefore(until)) {
            throw required(rule, fields, "valid-until").wrong("the rule ends before it begins");
        }
        return new Rule(
                rule.line(),
                effect.text().equalsIgnoreCase("allow"),
                named,
                hasOwn ? List.of(permission(rule, fields)) : List.of(),
                audience,
                fields.containsKey("networks") ? some(rule, fields, "networks", PolicyReader::network) : List.of(),
                from,
                until);
    }

    private Fence fence(Yaml fence) throws PolicyException {
        Map<String, Yaml> fields = fence.fields("topics", "except");
        Yaml except = fields.get("except");
        return new Fence(
                fence.line(),
                new Names(some(fence, fields, "topics", PolicyReader::topic)),
                audience(except == null ? Map.of() : except.fields("principals", "groups")));
    }

    private static String topic(Yaml name) throws PolicyException {
        if (!name.text().matches("[\\w.*-]+")) {
            throw name.wrong("\"" + name.text()
                    + "\" can match no topic. A topic's name has Latin letters, digits, dots, dashes and underscores");
        }
        return name.text();
    }

    private Audience audience(Map<String, Yaml> fields) throws PolicyException {
        return new Audience(
                new Names(each(fields.get("principals"), PolicyReader::principal)),
                each(fields.get("groups"), group -> reference(group, "group", groups.keySet())));
    }

    private static String principal(Yaml yaml) throws PolicyException {
        String text = single(yaml);
        if (!PRINCIPAL.matcher(text).matches()) {
            throw yaml.wrong("\"" + text + "\" is not a principal. Write User:NAME, in quotes if it has a comma");
        }
        String principal = text.replaceFirst("(?i)^user:", "User:");
        if (!principal.matches("\\*|User:.*") && !yaml.isQuoted()) {
            throw yaml.wrong("\"" + text
                    + "\" does not start with User:. If your principals do have this type, put it in quotes");
        }
        return principal;
    }

    /** One TYPE:NAME. A slip here would match nothing, and in a rule that denies, nobody would notice. */
    private static String single(Yaml yaml) throws PolicyException {
        String text = yaml.text();
        if (SPACE_AFTER_TYPE.matcher(text).lookingAt()) {
            throw yaml.wrong("\"" + text + "\" has a space after its colon. Delete that");
        }
        if (!yaml.isQuoted() && SECOND_ITEM.matcher(text).find()) {
            throw yaml.wrong("\"" + text + "\" may be several. Put a list in [brackets], and one name in quotes");
        }
        return text;
    }

    private static String reference(Yaml name, String kind, Set<String> known) throws PolicyException {
        if (!known.contains(name.text())) {
            throw name.wrong("there is no " + kind + " \"" + name.text() + "\". Define it under '" + kind
                    + "s', or correct the name");
        }
        return name.text();
    }

    private static Permission permission(Yaml owner, Map<String, Yaml> fields) throws PolicyException {
        Map<ResourceType, Names> resources = new LinkedHashMap<>();
        some(owner, fields, "resources", PolicyReader::resource).stream()
                .collect(groupingBy(
                        Map.Entry::getKey,
                        LinkedHashMap::new,
                        Collectors.mapping(Map.Entry::getValue, Collectors.toList())))
                .forEach((type, names) -> resources.put(type, new Names(names)));
        return new Permission(
                new LinkedHashSet<>(some(owner, fields, "operations", PolicyReader::operation)), resources);
    }

    private static Operation operation(Yaml yaml) throws PolicyException {
        String text = yaml.text();
        return text.equalsIgnoreCase("all")
                ? Operation.ALL
                : Operation.parse(text)
                        .orElseThrow(() -> yaml.wrong(
                                "there is no operation \"" + text + "\". There is: all, " + listed(Operation.known())));
    }

    private static Map.Entry<ResourceType, String> resource(Yaml yaml) throws PolicyException {
        String[] parts = single(yaml).split(":", 2);
        ResourceType type = ResourceType.parse(parts[0])
                .orElseThrow(() -> yaml.wrong("\"" + parts[0]
                        + "\" is no type of resource. Write TYPE:NAME, with one of: " + listed(ResourceType.known())));
        String name = parts.length == 2 ? parts[1] : "";
        if (type.equals(ResourceType.CLUSTER)) {
            return Map.entry(type, "*");
        }
        if (name.isEmpty() || (type.equals(ResourceType.TOPIC) && !name.matches("[\\w.*-]+"))) {
            throw yaml.wrong("\"" + yaml.text()
                    + "\" can match nothing. Write a name after the colon, with * for any characters");
        }
        return Map.entry(type, name);
    }

    private static String listed(List<?> words) {
        return words.stream().map(Difference::word).collect(joining(", "));
    }

    private static Network network(Yaml yaml) throws PolicyException {
        try {
            return Network.parse(yaml.text());
        } catch (IllegalArgumentException e) {
            throw yaml.wrong(String.valueOf(e.getMessage()));
        }
    }

    /** A date alone would be another moment on each node. */
    private static Instant moment(@Nullable Yaml yaml, Instant otherwise) throws PolicyException {
        try {
            return yaml == null
                    ? otherwise
                    : OffsetDateTime.parse(yaml.text(), TIME).toInstant();
        } catch (DateTimeParseException e) {
            throw requireNonNull(yaml)
                    .wrong("\"" + e.getParsedString()
                            + "\" is not a time with its zone. Write one as 2027-01-31T18:00:00+03:00");
        }
    }

    private static Yaml required(Yaml owner, Map<String, Yaml> fields, String name) throws PolicyException {
        return Optional.ofNullable(fields.get(name)).orElseThrow(() -> owner.wrong("'" + name + "' is missing here"));
    }

    private static <T> List<T> some(Yaml owner, Map<String, Yaml> fields, String name, Reader<T> reader)
            throws PolicyException {
        Yaml list = required(owner, fields, name);
        if (list.items().isEmpty()) {
            throw list.wrong("'" + name + "' is empty. List at least one");
        }
        return each(list, reader);
    }

    private static <T> List<T> each(@Nullable Yaml list, Reader<T> reader) throws PolicyException {
        List<T> values = new ArrayList<>();
        for (Yaml item : list == null ? List.<Yaml>of() : list.items()) {
            values.add(reader.read(item));
        }
        return List.copyOf(values);
    }

    private static <T> Map<String, T> section(@Nullable Yaml section, Reader<T> reader) throws PolicyException {
        Map<String, T> values = new LinkedHashMap<>();
        for (Map.Entry<String, Yaml> entry :
                (section == null ? Map.<String, Yaml>of() : section.entries()).entrySet()) {
            values.put(entry.getKey(), reader.read(entry.getValue()));
        }
        return Collections.unmodifiableMap(values);
    }
}
