package io.corvid.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A registry's answers as lines for people. They still hold strangers' text. */
final class SchemaReport {
    private SchemaReport() {}

    /** A verbose answer about compatibility. */
    static List<String> verdict(String file, String subject, JsonNode answer) {
        boolean compatible = answer.path("is_compatible").asBoolean();
        String level = answer.has("compatibilityLevel")
                ? " (" + answer.get("compatibilityLevel").asText() + ")"
                : "";
        List<String> lines = new ArrayList<>();
        lines.add(file + (compatible ? " is" : " is not") + " compatible with " + subject + level + ".");
        lines.addAll(differences(answer));
        if (!answer.has("differences")) {
            answer.path("messages")
                    .forEach(message -> message.asText().lines().forEach(line -> lines.add("  " + line)));
        }
        if (compatible && !answer.path("consumers").isEmpty()) {
            lines.add("A new version needs the approval of " + joined(answer.get("consumers")) + ".");
        }
        return lines;
    }

    static List<String> differences(JsonNode answer) {
        List<String> lines = new ArrayList<>();
        for (JsonNode each : answer.path("differences")) {
            lines.add("  %s at %s, against version %s: %s"
                    .formatted(
                            each.path("breaking").asBoolean(true) ? "Error" : "Warning",
                            each.path("path").asText(),
                            each.path("version").asText(),
                            each.path("rule").asText()));
            lines.add("    " + each.path("description").asText());
            if (each.hasNonNull("remedy")) {
                lines.add("    Remedy: " + each.get("remedy").asText());
            }
        }
        return lines;
    }

    static List<String> versions(JsonNode versions) {
        return table(
                List.of("VERSION", "ID", "TYPE", "GUID"),
                versions,
                each -> List.of(
                        each.path("version").asText(),
                        each.path("id").asText(),
                        each.path("schemaType").asText("AVRO"),
                        each.path("guid").asText()));
    }

    static List<String> proposals(JsonNode proposals) {
        List<String> lines = new ArrayList<>(table(
                List.of("SUBJECT", "PROPOSAL", "STATE", "PROPOSER", "WAITING FOR"),
                proposals,
                each -> List.of(
                        each.path("subject").asText(),
                        each.path("proposal").asText(),
                        each.path("state").asText(),
                        each.path("proposer").asText(),
                        joined(each.path("waitingFor")))));
        proposals.forEach(each -> lines.addAll(rejections(each)));
        return lines;
    }

    /** Where a proposal stands after a consumer's decision. */
    static List<String> standing(JsonNode proposal) {
        String state = proposal.path("state").asText();
        String next = state.equals("approved") ? " Register the schema again to give it an id." : "";
        if (state.equals("pending")) {
            next = " It waits for " + joined(proposal.path("waitingFor")) + ".";
        }
        List<String> lines = new ArrayList<>(List.of(name(proposal) + " is " + state + "." + next));
        lines.addAll(rejections(proposal));
        return lines;
    }

    static String name(JsonNode proposal) {
        return "Proposal " + proposal.path("proposal").asText() + " for "
                + proposal.path("subject").asText();
    }

    private static List<String> rejections(JsonNode proposal) {
        return proposal.path("rejections")
                .propertyStream()
                .map(each ->
                        each.getKey() + " rejected " + proposal.path("proposal").asText() + ": "
                                + each.getValue().asText())
                .toList();
    }

    static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** A principal may have commas of its own. */
    private static String joined(JsonNode principals) {
        return String.join("; ", texts(principals));
    }

    private static List<String> table(List<String> heads, JsonNode items, Function<JsonNode, List<String>> cells) {
        List<List<String>> rows =
                Stream.concat(Stream.of(heads), items.valueStream().map(cells)).toList();
        String format = IntStream.range(0, heads.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s")
                .collect(Collectors.joining("  "));
        return rows.stream().map(row -> format.formatted(row.toArray())).toList();
    }
}
