package io.corvid.transfer.guard;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.registry.avro.AvroFormat;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.SchemaId;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Draft;
import io.corvid.registry.rules.Registration;
import io.corvid.registry.rules.Resolution;
import io.corvid.registry.rules.Rules;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SchemaPlanTest {
    private final Registry source = new Registry();
    private final Registry target = new Registry();

    @Test
    void anIdThatIsFreeStaysInTheDefaultContextAndASecondPlanIsEmpty() {
        int id = source.register("t-value", 1);

        source.mirror("t", "a.t", id, target);

        assertThat(target.catalog.latest(Subject.parse("a.t-value")).map(Version::id))
                .contains(id);
        assertThat(target.catalog.mirrors().contexts()).isEmpty();
        assertThat(source.mirror("t", "a.t", id, target).changes()).isEmpty();
    }

    @Test
    void aSubjectMovesWholeWhenOneOfItsIdsCollides() {
        source.mirror("t", "a.t", source.register("t-value", 1), target);
        int own = target.register("local-value", 7);
        int id = source.register("t-value", 2);
        assertThat(id).isEqualTo(own);

        source.mirror("t", "a.t", id, target);

        Subject home = target.catalog.aliased(Subject.parse("a.t-value"));
        assertThat(home).hasToString(":.a:a.t-value");
        assertThat(target.catalog.versions(home)).extracting(Version::id).containsExactly(1, 2);
        assertThat(target.meaning("a.t", id)).contains(schema(2));
        assertThat(target.meaning("local", id)).contains(schema(7));
    }

    @Test
    void anIdThatTheTopicsOwnRecordsUseIsAConflictAndKeepsItsMeaning() {
        int id = target.register("t-value", 7);
        source.register("t-value", 1);

        assertThat(source.mirror("t", "t", id, target).conflicts().values())
                .singleElement()
                .asString()
                .contains("already use the id 1");
        assertThat(target.meaning("t", id)).contains(schema(7));
    }

    @Property(seed = "6", tries = 150)
    void noIdInAnyTopicEverChangesItsMeaning(@ForAll long seed) {
        Random random = new Random(seed);
        Registry from = new Registry();
        Registry to = new Registry();
        Map<Map.Entry<String, Integer>, String> inRecords = new HashMap<>();
        for (int step = 0; step < 30; step++) {
            String topic = "t" + random.nextInt(3);
            int variant = random.nextInt(12);
            String subject = random.nextInt(4) == 0 ? "shared" : topic + "-value";
            boolean mirrored = random.nextBoolean();
            int id = (mirrored ? from : to).register(subject, variant);
            if (mirrored) {
                assertThat(from.mirror(topic, "a." + topic, id, to).conflicts()).isEmpty();
            }
            inRecords.putIfAbsent(Map.entry(mirrored ? "a." + topic : topic, id), schema(variant));

            inRecords.forEach((use, text) -> assertThat(to.meaning(use.getKey(), use.getValue()))
                    .as("%s", use)
                    .contains(text));
        }
    }

    /** Each can read the others' data. */
    private static String schema(int variant) {
        return """
                {"type":"record","name":"R","fields":[{"name":"f%d","type":"int","default":0}]}""".formatted(variant);
    }

    private static final class Registry {
        private final Catalog catalog = new Catalog();
        private final Rules rules =
                Rules.of(catalog, List.of(new AvroFormat()), InstantSource.system(), UUID::randomUUID);

        int register(String subject, int variant) {
            Draft draft = new Draft(new Content("AVRO", schema(variant), List.of(), null, null), 0, 0, false);
            Resolution<Registration.Result> resolution =
                    rules.registration().register(Subject.parse(subject), draft, false, "User:u");
            resolution.changes().forEach(catalog::apply);
            return ((Registration.Registered) resolution.answer()).version().id();
        }

        SchemaPlan.Outcome mirror(String topic, String name, int seen, Registry to) {
            SchemaPlan.Outcome outcome =
                    new SchemaPlan(catalog, to.catalog, topic, name, ".a").make(Set.of(new SchemaId(false, 0, seen)));
            outcome.changes().forEach(to.catalog::apply);
            return outcome;
        }

        Optional<String> meaning(String topic, int id) {
            return catalog.withId(id, Subject.scope(catalog.mirrors().contextOf(topic, id)))
                    .findFirst()
                    .map(version -> version.content().text());
        }
    }
}
