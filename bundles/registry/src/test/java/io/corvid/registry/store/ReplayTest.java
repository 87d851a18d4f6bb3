package io.corvid.registry.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.registry.model.Change;
import io.corvid.registry.model.Config;
import io.corvid.registry.model.Mode;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Resolution;
import io.corvid.registry.rules.Rules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ReplayTest {
    private static final Subject S = Subject.parse("s");
    private static final String KEY = "{'keytype':'SCHEMA','subject':'s','version':1,'magic':1}";
    private static final String VALUE = "{'subject':'s','version':1,'id':1,'schema':'\\'int\\'','deleted':false}";
    private static final String PROPOSAL = "00000004-0000-0000-0000-000000000000";

    /** Format 1 of every record that Corvid writes. */
    private static final List<String> FORMAT_1 = List.of(
            KEY + "=" + VALUE,
            "{'keytype':'CONFIG','magic':0}={'compatibilityLevel':'BACKWARD'}",
            "{'keytype':'MODE','subject':'s','magic':0}={'subject':'s','mode':'READWRITE'}",
            "{'keytype':'NOOP','corvid':'consumers','subject':'s','magic':0}="
                    + "{'format':1,'consumers':['User:a','User:b']}",
            "{'keytype':'NOOP','corvid':'proposal','subject':'s','proposal':'" + PROPOSAL + "','magic':0}="
                    + "{'format':1," + "'digest':'57b7d041d49967d2dcfc64fb3ba54a314741668a0f3d59c040c44d307e13fcbc',"
                    + "'proposer':'User:producer','ts':0,'approvals':['User:a'],"
                    + "'rejections':{'User:b':'No'},"
                    + "'schemaType':'AVRO','schema':'\\'long\\''}",
            "{'keytype':'CONTEXT','tenant':'default','context':'.c','magic':0}={'tenant':'default','context':'.c'}",
            "{'keytype':'NOOP','corvid':'last-id','context':'.c','magic':0}={'format':1,'id':1}");

    private final MemoryTopic topic = new MemoryTopic();

    @Test
    void writesFormat1() {
        Rules rules = topic.rules();
        topic.register("s", "\"int\"");
        topic.commit(rules.settings().configure(Subject.TOP_LEVEL, old -> Config.DEFAULT));
        topic.commit(rules.settings().setMode(S, Mode.READWRITE, false));
        topic.commit(rules.consent().name(S, List.of("User:b", " user: a")));
        topic.offer("s", "\"long\"");
        topic.commit(rules.consent().answer(S, PROPOSAL, "User:a", null));
        topic.commit(rules.consent().answer(S, PROPOSAL, "User:b", "No"));
        Subject other = topic.register(":.c:t", "\"int\"").subject();
        topic.commit(rules.deletion().subject(other, false));
        topic.commit(rules.deletion().subject(other, true));
        topic.compact();

        assertThat(topic.records()).isEqualTo(FORMAT_1);
    }

    @Test
    void readsFormat1AndRefusesALaterOne() {
        FORMAT_1.stream().map(record -> record.split("=", 2)).forEach(record -> topic.append(record[0], record[1]));

        assertThat(topic.catalog().latest(S).orElseThrow().content().text()).isEqualTo("\"int\"");
        assertThat(topic.catalog().proposals(S)).singleElement().satisfies(proposal -> {
            assertThat(proposal.waitingFor(topic.catalog().consumers(S))).containsExactly("User:b");
            assertThat(proposal.rejections()).containsEntry("User:b", "No");
        });
        assertThat(topic.register(":.c:t", "\"int\"").id()).isEqualTo(2);
        assertThatThrownBy(() -> topic.append("{'keytype':'NOOP','corvid':'last-id'}", "{'format':2}"))
                .hasMessageContaining("later release");
    }

    @Test
    void aMirrorsMarksAreInFormat1() {
        List<Change> marks = List.of(new Change.OfMirroredId("a.t", 7, ".a"), new Change.OfSpareIds(3, 9));
        topic.commit(new Resolution<>(true, marks, List.of()));
        topic.restart();

        assertThat(topic.records())
                .containsExactly(
                        "{'keytype':'NOOP','corvid':'mirrored-id','topic':'a.t','id':7,'magic':0}="
                                + "{'format':1,'context':'.a'}",
                        "{'keytype':'NOOP','corvid':'spare-ids','first':3,'magic':0}={'format':1,'last':9}");
        assertThat(topic.catalog().mirrors().contextOf("a.t", 7)).isEqualTo(".a");
        assertThat(topic.catalog().mirrors().spareAround(9)).isPresent();
    }

    @Test
    void aSchemaUnderAnotherSpellingOfItsKeyStaysDeleted() {
        topic.append("{'subject':'s','version':1,'magic':0,'keytype':'SCHEMA'}", VALUE);
        topic.commit(topic.rules().deletion().subject(S, false));
        topic.commit(topic.rules().deletion().subject(S, true));
        topic.compact();
        topic.restart();

        assertThat(topic.catalog().versions(S)).isEmpty();
        assertThat(topic.register("s", "\"long\"").id()).isEqualTo(2);
    }

    @Test
    void whatCannotBeReadOrHasLostARaceIsSkipped() {
        for (String value : List.of(
                "{",
                "null",
                "[]",
                "{'id':'x','schema':'1'}",
                "{'id':1}",
                "{'id':1,'schema':'1','references':[null]}")) {
            topic.append(KEY, value);
        }
        topic.append("no JSON", VALUE);
        topic.append("{'keytype':'ASSOC'}", "{}");
        topic.append("{'keytype':'MODE'}", "{'mode':'OTHER'}");
        topic.append("{'keytype':'SCHEMA','subject':'s','version':1,'magic':1,'seq':0,'node':1}", VALUE);
        assertThat(topic.catalog().within(Subject.GLOBAL)).isEmpty();
        assertThat(topic.catalog().lastId(".")).isOne();

        topic.append(KEY, VALUE);
        topic.append(KEY.replace("'s'", "'t'"), VALUE.replace("int", "long"));
        assertThat(topic.catalog().withId(1, Subject.TOP_LEVEL))
                .extracting(Version::subject)
                .containsExactly(S);

        topic.commit(topic.rules().deletion().subject(S, false));
        topic.compact();
        topic.restart();
        assertThat(topic.catalog().withId(1, Subject.TOP_LEVEL))
                .extracting(Version::subject)
                .containsExactly(S);
    }

    @Test
    void othersDeletionsApply() {
        topic.append(KEY, VALUE);
        topic.append("{'keytype':'DELETE_SUBJECT','subject':'s','magic':0}", "{'subject':'s','version':1}");
        assertThat(topic.catalog().versions(S)).singleElement().matches(Version::deleted);
        topic.append("{'keytype':'CLEAR_SUBJECT','subject':null,'magic':0}", "{}");
        assertThat(topic.catalog().versions(S)).isEmpty();

        topic.append(KEY, VALUE);
        topic.append(KEY, "");
        assertThat(topic.catalog().versions(S)).isEmpty();
        assertThat(topic.catalog().missingMarks()).containsExactly(new Change.OfLastId(".", 1));
    }

    @Test
    void aSoftDeleteKeepsWhatOnlyOthersUnderstand() {
        String foreign = "'schemaType':'PROTOBUF','ruleSet':{'domainRules':[]},'schema':'message M {}',"
                + "'md5':'AAECAwQFBgcICQoLDA0ODw=='";
        topic.append(KEY, "{'id':1," + foreign + "}");
        topic.commit(topic.rules().deletion().subject(S, false));

        assertThat(topic.records().get(1)).contains(foreign, "'deleted':true");
    }

    @Property(seed = "5", tries = 150)
    void noHistoryGivesAnIdTwiceOrChangesByCompaction(@ForAll long seed) {
        Random random = new Random(seed);
        MemoryTopic registry = new MemoryTopic();
        registry.append("{'keytype':'CONFIG','subject':':.__GLOBAL:'}", "{'compatibilityLevel':'NONE'}");
        Map<String, String> texts = new HashMap<>();
        for (int step = 0; step < 80; step++) {
            String subject = List.of("a", "b", ":.c:a").get(random.nextInt(3));
            try {
                switch (random.nextInt(8)) {
                    case 0 ->
                        registry.commit(
                                registry.rules().deletion().subject(Subject.parse(subject), random.nextBoolean()));
                    case 1, 2, 3 ->
                        registry.commit(registry.rules()
                                .deletion()
                                .version(Subject.parse(subject), 1 + random.nextInt(4), random.nextBoolean()));
                    case 4 -> {
                        List<Version> before =
                                registry.catalog().within(Subject.GLOBAL).toList();
                        assertThat(registry.catalog().missingMarks()).isEmpty();
                        registry.compact();
                        registry.restart();
                        assertThat(registry.catalog().within(Subject.GLOBAL)).isEqualTo(before);
                    }
                    default -> {
                        String text = "{\"type\":\"fixed\",\"name\":\"F\",\"size\":" + random.nextInt(6) + "}";
                        Version version = registry.register(subject, text);
                        assertThat(texts.computeIfAbsent(version.context() + version.id(), id -> text))
                                .isEqualTo(text);
                        assertThat(registry.catalog().withId(version.id(), version.subject()))
                                .contains(version);
                    }
                }
            } catch (Refusal refusal) {
                assertThat(refusal.code().status()).isEqualTo(404);
            }
        }
    }
}
