package io.corvid.credentials.guards;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The access policy of a cluster that is mirrored to this one, and what it decides on here. The document that keeps
 * them is JSON: {@code {"format":1,"sources":{ALIAS:…}}}.
 *
 * @param topics by their names here, the names that the policy knows
 * @param writable whether what it allows writers counts, as after a failover
 */
public record MirroredAccess(String policy, Map<String, String> topics, Set<String> groups, boolean writable) {
    public static final String DOCUMENT = "mirrored-access";
    private static final int FORMAT = 1;

    /** By the source's alias. */
    public static Map<String, MirroredAccess> parse(String document) throws IOException {
        JsonNode root = new ObjectMapper().readTree(document);
        if (root.path("format").asInt() != FORMAT) {
            throw new IOException("it was stored by a later release");
        }
        return root.path("sources").propertyStream().collect(toMap(Map.Entry::getKey, each -> of(each.getValue())));
    }

    private static MirroredAccess of(JsonNode source) {
        return new MirroredAccess(
                source.path("policy").asText(),
                source.path("topics")
                        .propertyStream()
                        .collect(
                                toMap(Map.Entry::getKey, each -> each.getValue().asText())),
                source.path("groups").valueStream().map(JsonNode::asText).collect(toSet()),
                source.path("writable").asBoolean());
    }

    public static String print(Map<String, MirroredAccess> sources) {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("format", FORMAT);
        ObjectNode all = root.putObject("sources");
        new TreeMap<>(sources).forEach((alias, source) -> {
            ObjectNode json = all.putObject(alias).put("policy", source.policy).put("writable", source.writable);
            new TreeMap<>(source.topics).forEach(json.putObject("topics")::put);
            new TreeSet<>(source.groups).forEach(json.putArray("groups")::add);
        });
        return root.toString();
    }
}
