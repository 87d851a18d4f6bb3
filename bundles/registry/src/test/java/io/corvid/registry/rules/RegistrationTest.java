package io.corvid.registry.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.registry.model.Content;
import io.corvid.registry.model.Metadata;
import io.corvid.registry.model.Mode;
import io.corvid.registry.model.Reference;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.store.MemoryTopic;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RegistrationTest {
    private static final Subject S = Subject.parse("s");

    private static final String FIXED = "{\"type\":\"fixed\",\"name\":\"F\",\"size\":%d}";

    private final MemoryTopic topic = new MemoryTopic();

    private Version register(String subject, Content content, int id, int version) {
        Draft draft = new Draft(content, id, version, false);
        return ((Registration.Registered) topic.commit(
                        topic.rules().registration().register(Subject.parse(subject), draft, false, "User:p")))
                .version();
    }

    private static Content avro(String text, Metadata metadata, Reference... references) {
        return new Content("AVRO", text, List.of(references), metadata, null);
    }

    private static Metadata major(String value) {
        return new Metadata(null, Map.of("major", value), null);
    }

    @Test
    void referencesHaveALimitedDepth() {
        register("r0", avro("{\"type\":\"fixed\",\"name\":\"R0\",\"size\":1}", null), 0, 0);
        IntFunction<Version> link = i -> register(
                "r" + i,
                avro(
                        "{\"type\":\"record\",\"name\":\"R%d\",\"fields\":[{\"name\":\"f\",\"type\":\"R%d\"}]}"
                                .formatted(i, i - 1),
                        null,
                        new Reference("R" + (i - 1), "r" + (i - 1), 1)),
                0,
                0);
        IntStream.rangeClosed(1, Dependencies.DEEPEST).forEach(link::apply);

        assertThatThrownBy(() -> link.apply(Dependencies.DEEPEST + 1)).hasMessageContaining("may be 32 deep");
    }

    private void purge(String subject) {
        topic.commit(topic.rules().deletion().subject(Subject.parse(subject), false));
        topic.commit(topic.rules().deletion().subject(Subject.parse(subject), true));
    }

    @Test
    void aReferenceMeansWhatItsPlaceHoldsNow() {
        Content outer = avro("[\"null\",\"F\"]", null, new Reference("F", "f", 1));
        for (int size = 1; size <= 2; size++) {
            topic.register("f", FIXED.formatted(size));
            assertThat(topic.rules()
                            .schemas()
                            .parse(register("s", outer, 0, 0))
                            .schema()
                            .resolved())
                    .contains(FIXED.formatted(size));
            purge("s");
            purge("f");
        }
    }

    @Test
    void anApprovalEndsWhenAReferenceChangesItsMeaning() {
        Draft outer = new Draft(avro("[\"null\",\"F\"]", null, new Reference("F", "f", 1)), 0, 0, false);
        Supplier<Registration.Result> offer =
                () -> topic.commit(topic.rules().registration().register(S, outer, false, "User:p"));
        topic.commit(topic.rules().consent().name(S, List.of("User:a")));
        topic.register("f", FIXED.formatted(1));
        UUID approved = ((Registration.Proposed) offer.get()).proposal().id();
        topic.commit(topic.rules().consent().answer(S, approved.toString(), "User:a", null));
        purge("f");
        topic.register("f", FIXED.formatted(2));

        assertThat(((Registration.Proposed) offer.get()).proposal().id()).isNotEqualTo(approved);
    }

    @Test
    void oneGuidHasOneSchema() {
        topic.register("bc", FIXED.formatted(1));
        topic.register("c", FIXED.formatted(2));
        register("s", avro("[\"null\",\"F\"]", null, new Reference("a", "bc", 1)), 0, 0);

        assertThatThrownBy(() -> register("t", avro("[\"null\",\"F\"]", null, new Reference("ab", "c", 1)), 0, 0))
                .hasMessageContaining("has its GUID");
    }

    @Test
    void metadataIsInheritedAndGroupsVersions() {
        topic.append("{'keytype':'CONFIG','subject':'s'}", "{'compatibilityGroup':'major'}");
        register("s", avro("\"int\"", major("1")), 0, 0);
        assertThatThrownBy(() -> topic.register("s", "\"string\"")).hasMessageContaining("incompatible");
        Version inherited = topic.register("s", "\"long\"");

        assertThat(inherited.content().metadata()).isEqualTo(major("1"));
        assertThat(topic.register("s", "\"long\"")).isEqualTo(inherited);
        assertThat(register("s", avro("\"string\"", major("2")), 0, 0).number()).isEqualTo(3);
        assertThat(register("s", avro("", major("3")), 0, 0).content().text()).isEqualTo("\"string\"");
    }

    @Test
    void idsAndVersionsDoNotOverflow() {
        topic.commit(topic.rules().settings().setMode(S, Mode.IMPORT, false));
        register("s", avro("\"int\"", null), Integer.MAX_VALUE, Integer.MAX_VALUE);
        topic.commit(topic.rules().settings().removeMode(S, false));

        assertThatThrownBy(() -> topic.register("s", "\"long\"")).hasMessageContaining("no more version numbers");
        assertThatThrownBy(() -> topic.register("t", "\"long\"")).hasMessageContaining("no more ids");
    }

    @Test
    void enteringImportForgetsSoftDeletedVersions() {
        topic.register("s", "\"int\"");
        topic.commit(topic.rules().deletion().subject(S, false));
        topic.commit(topic.rules().settings().setMode(S, Mode.IMPORT, false));

        assertThat(topic.catalog().versions(S)).isEmpty();
        assertThat(topic.catalog().mode(S)).isEqualTo(Mode.IMPORT);
    }

    @Test
    void aConsumerWhoIsNamedLaterMustApproveToo() {
        Consent consent = topic.rules().consent();
        topic.commit(consent.name(S, List.of("User:a")));
        String id = ((Registration.Proposed) topic.offer("s", "\"int\""))
                .proposal()
                .id()
                .toString();
        topic.commit(consent.answer(S, id.substring(0, 8), "User:a", null));
        topic.commit(consent.name(S, List.of("User:a", "User:b")));

        assertThat(((Registration.Proposed) topic.offer("s", "\"int\"")).waitingFor())
                .containsExactly("User:b");
        assertThat(topic.catalog().lastId(".")).isZero();
        topic.commit(consent.name(S, List.of()));
        assertThat(topic.catalog().proposals(S)).isEmpty();
        assertThat(topic.register("s", "\"int\"").id()).isOne();
    }

    @Test
    void importAndDeletionDoNotGetRoundConsent() {
        topic.register("s", "\"int\"");
        topic.commit(topic.rules().consent().name(S, List.of("User:a")));
        purge("s");
        topic.commit(topic.rules().settings().setMode(S, Mode.IMPORT, false));

        assertThat(topic.rules()
                        .registration()
                        .register(S, new Draft(avro("\"long\"", null), 9, 0, false), true, "User:p")
                        .answer())
                .isInstanceOf(Registration.Proposed.class);
    }

    @Test
    void consumersAndProposalsAreLimited() {
        for (String nobody : List.of("billing", "User:", "User:ANONYMOUS", "User:*", "OS:root", "User:a\nb")) {
            assertThatThrownBy(() -> topic.rules().consent().name(S, List.of(nobody)))
                    .hasMessageContaining("such as User:billing");
        }
        topic.commit(topic.rules().consent().name(S, List.of("User:a")));
        IntFunction<Object> propose = size -> topic.offer("s", FIXED.formatted(size));
        IntStream.range(0, 20).forEach(propose::apply);

        assertThatThrownBy(() -> propose.apply(20)).hasMessageContaining("Withdraw one");
    }
}
