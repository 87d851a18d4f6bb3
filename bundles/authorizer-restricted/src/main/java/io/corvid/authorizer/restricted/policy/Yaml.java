package io.corvid.authorizer.restricted.policy;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A place in a YAML document that knows its line. Every scalar is text. */
record Yaml(Node node, int line) {
    private static final int DEEPEST = 8;
    private static final Pattern TRAILING_SPACE = Pattern.compile("(?<!\\h)\\h++$", Pattern.MULTILINE);
    private static final Pattern OUTER_SPACE = Pattern.compile("^[\\h\\s]++|(?<![\\h\\s])[\\h\\s]++$");

    /** The parser does not say where it met one, nor that the text ended before an escape's first digit. */
    private static final Pattern OVERFLOWING_ESCAPE = Pattern.compile("\\\\U[89a-fA-F]\\p{XDigit}{7}");

    static Yaml parse(String given) throws PolicyException {
        String text = TRAILING_SPACE
                .matcher(given)
                .replaceAll("")
                // What pasting from a web page and joining files leave behind. Nobody can see either.
                .replace('\u00a0', ' ')
                .replace("\uFEFF", "");
        // With a smaller buffer than the text, the parser takes quadratic time.
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(text.length() + 1)
                .build();
        try {
            refuseTraps(new Parse(settings).parseString(text));
            Node root = new Compose(settings)
                    .composeString(text)
                    .orElseThrow(() -> new PolicyException(1, "the file is empty. A policy starts with 'version: 1'"));
            return at(root);
        } catch (MarkedYamlEngineException e) {
            String advice = String.valueOf(e.getContext()).contains("alias")
                    ? ". Put a value that starts with * in quotes"
                    : "";
            throw new PolicyException(line(e.getProblemMark()), "this is not valid YAML: " + e.getProblem() + advice);
        } catch (ReaderException e) {
            throw new PolicyException(
                    lineOf(text, Character.toString(e.getCodePoint())),
                    "it has a control character. Save the file as UTF-8 text");
        } catch (YamlEngineException e) {
            throw new PolicyException(1, "this is not valid YAML: " + e.getMessage());
        } catch (NumberFormatException e) {
            Matcher escape = OVERFLOWING_ESCAPE.matcher(text);
            throw new PolicyException(
                    lineOf(text, escape.find() ? escape.group() : text),
                    "this is not valid YAML: an escape names no character. Put a backslash in 'single quotes'");
        }
    }

    static int lineOf(String text, String part) {
        return (int)
                text.substring(0, text.indexOf(part) + part.length()).lines().count();
    }

    /** Aliases could multiply a small file, and deep nesting would overflow the parser's stack. */
    private static void refuseTraps(Iterable<Event> events) throws PolicyException {
        int depth = 0;
        for (Event event : events) {
            switch (event.getEventId()) {
                case MappingStart, SequenceStart -> depth++;
                case MappingEnd, SequenceEnd -> depth--;
                case Alias ->
                    throw new PolicyException(
                            line(event.getStartMark()),
                            "YAML takes this for an alias. Put a value that starts with * in quotes");
                default -> {}
            }
            if (depth > DEEPEST) {
                throw new PolicyException(line(event.getStartMark()), "it is nested deeper than any policy is");
            }
            // The composer throws at a tag that ends in an escaped space, and names no line.
            if (tagOf(event).filter(tag -> !tag.equals(tag.trim())).isPresent()) {
                throw new PolicyException(
                        line(event.getStartMark()),
                        "YAML takes this for a tag. Put a value that starts with ! in quotes");
            }
        }
    }

    private static Optional<String> tagOf(Event event) {
        if (event instanceof ScalarEvent scalar) {
            return scalar.getTag();
        }
        return event instanceof CollectionStartEvent collection ? collection.getTag() : Optional.empty();
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }

    private static Yaml at(Node node) {
        return new Yaml(node, line(node.getStartMark()));
    }

    PolicyException wrong(String cause) {
        return new PolicyException(line, cause);
    }

    private boolean isBlank() {
        return node instanceof ScalarNode scalar && scalar.getValue().isEmpty();
    }

    String text() throws PolicyException {
        if (isBlank()) {
            throw wrong("the value is missing. Write one, or delete the line");
        }
        if (!(node instanceof ScalarNode scalar)) {
            throw wrong("one value is expected here. Put a value that has a colon and a space in quotes");
        }
        if (line(node.getStartMark()) != line(node.getEndMark())
                || scalar.getValue().contains("\n")) {
            throw wrong("this value runs over several lines. For a list, start each line with a dash and a space");
        }
        return OUTER_SPACE.matcher(scalar.getValue()).replaceAll("");
    }

    boolean isQuoted() {
        return node instanceof ScalarNode scalar && !scalar.isPlain();
    }

    /** One item counts as a list of it. */
    List<Yaml> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream().map(Yaml::at).toList();
        }
        return isBlank() ? List.of() : List.of(this);
    }

    /** By the names that the user chose. Each has the line of its name. */
    Map<String, Yaml> entries() throws PolicyException {
        Map<String, Yaml> entries = new LinkedHashMap<>();
        if (!(node instanceof MappingNode) && !isBlank()) {
            throw wrong("lines of the form 'name: ...' are expected here");
        }
        for (NodeTuple entry : node instanceof MappingNode map ? map.getValue() : List.<NodeTuple>of()) {
            Yaml key = at(entry.getKeyNode());
            Yaml earlier = entries.put(key.text(), new Yaml(entry.getValueNode(), key.line));
            if (earlier != null) {
                throw key.wrong(
                        "\"" + key.text() + "\" is already on line " + earlier.line + ". Merge the two, or rename one");
            }
        }
        return entries;
    }

    /** By our keywords, which may be in any letter case. */
    Map<String, Yaml> fields(String... allowed) throws PolicyException {
        Map<String, Yaml> fields = new HashMap<>();
        for (Map.Entry<String, Yaml> entry : entries().entrySet()) {
            String name = entry.getKey().toLowerCase(Locale.ROOT);
            if (!List.of(allowed).contains(name)) {
                throw entry.getValue()
                        .wrong("there is no \"" + entry.getKey() + "\" here. There is: " + String.join(", ", allowed));
            }
            if (fields.put(name, entry.getValue()) != null) {
                throw entry.getValue().wrong("\"" + name + "\" is given twice. Merge the two");
            }
        }
        return fields;
    }
}
