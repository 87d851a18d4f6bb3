package io.corvid.cli;

import static java.util.stream.Collectors.joining;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the identity of a new cluster and of its first voters. */
final class NewCluster {
    private static final Pattern CONTROLLER = Pattern.compile("(\\d{1,9})@([\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})");
    private static final int HIGHEST_PORT = 65535;
    private static final int ID_BYTES = 16;

    private final Random random;

    NewCluster(Random random) {
        this.random = random;
    }

    Map<String, String> settings(List<String> controllers) {
        Map<Integer, String> addresses = new TreeMap<>();
        for (String controller : controllers) {
            Matcher parts = CONTROLLER.matcher(controller.strip());
            int port = parts.matches() ? Integer.parseInt(parts.group(3)) : 0;
            if (port < 1 || port > HIGHEST_PORT) {
                throw new Failure(
                        "\"" + controller + "\" is not a controller. Write ID@HOST:PORT, as in 1@kafka1:9093.");
            }
            String address = parts.group(2) + ":" + port;
            if (addresses.containsValue(address) || addresses.put(Integer.valueOf(parts.group(1)), address) != null) {
                throw new Failure("\"" + controller + "\" repeats an id or an address. Give each controller its own.");
            }
        }
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("corvid.cluster.id", newId());
        settings.put(
                "corvid.cluster.initial.controllers",
                addresses.entrySet().stream()
                        .map(voter -> voter.getKey() + "@" + voter.getValue() + ":" + newId())
                        .collect(joining(",")));
        settings.put("controller.quorum.bootstrap.servers", String.join(",", addresses.values()));
        return settings;
    }

    /** Kafka's form of a UUID. One that starts with a dash would read as an option in its tools. */
    private String newId() {
        byte[] bytes = new byte[ID_BYTES];
        String id;
        do {
            random.nextBytes(bytes);
            id = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
        } while (id.startsWith("-"));
        return id;
    }
}
