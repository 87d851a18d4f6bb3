package io.corvid.itests.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.RegistrationLoad;
import io.corvid.itests.support.Registry;
import java.util.Map;

/** Registers new schemas at one node's registry, each under a subject of its own. */
final class Registrar implements Crew.Member {
    static final String REGISTER = "schema.register";

    private static final String PREFIX = "subject-";

    private final Registry registry;
    private final History history;

    Registrar(Registry registry, History history) {
        this.registry = registry;
        this.history = history;
    }

    @Override
    public void step() {
        long number = history.nextNumber();
        String schema = RegistrationLoad.schema((int) number);
        Attempt attempt = history.change(new Change(REGISTER, PREFIX + number));
        Registry.Answer answer;
        try {
            answer = registry.offer(PREFIX + number, Map.of("schema", schema));
        } catch (IllegalStateException unreachable) {
            return;
        }
        if (answer.status() == 200) {
            attempt.acknowledge();
            history.schemaIds.add(new History.SchemaId(answer.json().get("id").asInt(), schema));
        } else if (answer.status() < 500) {
            history.anomalies.add(new Anomaly(Anomaly.Kind.WRONGLY_REFUSED, attempt.change + ": " + answer));
        }
    }

    /** Notes all that this node has. */
    void survey() {
        for (int offset = 0; ; ) {
            JsonNode page = registry.get("/schemas?subjectPrefix=" + PREFIX + "&offset=" + offset)
                    .ok();
            if (page.isEmpty()) {
                return;
            }
            for (JsonNode version : page) {
                history.effects.add(new Change(REGISTER, version.get("subject").asText()));
                history.schemaIds.add(new History.SchemaId(
                        version.get("id").asInt(), version.get("schema").asText()));
            }
            offset += page.size();
        }
    }
}
