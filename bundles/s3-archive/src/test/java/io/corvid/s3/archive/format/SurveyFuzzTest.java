package io.corvid.s3.archive.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import io.corvid.s3.BucketException;
import io.corvid.transfer.guard.AclEntry;
import io.corvid.transfer.journal.Shelf;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A survey with a right checksum is refused, or has all that its readers take from it and is written back alike. */
class SurveyFuzzTest implements FuzzTarget {
    private static final Budget BUDGET = new Budget(4 << 20);

    private final MemoryBucket bucket = new MemoryBucket();
    private final Archive archive = new Archive(bucket, "a");

    @Override
    public List<Input> seeds() throws IOException {
        List<AclEntry> acls = List.of(new AclEntry("ALLOW", "User:a", "*", "READ", "TOPIC", "LITERAL", "t"));
        Survey.Topic topic = new Survey.Topic(
                "t",
                "T",
                1,
                Survey.State.DELETED,
                3,
                Map.of("retention.ms", "-1"),
                "schema",
                List.of(new Survey.Partition(1, 2, 3)),
                Map.of("g", Map.of(0, new Survey.Position(2, ""))),
                acls);
        Survey survey = new Survey("A", "C", ".*", 5, List.of(topic), acls, null, List.of("none"));
        return List.of(
                Input.of(Shelf.JSON.writeValueAsBytes(survey)),
                Input.of(Shelf.JSON.writeValueAsBytes(survey.with(new Survey.Registry("_schemas", "S", 9)))));
    }

    @Override
    public void check(Input input) throws Exception {
        bucket.put("archives/a/survey", Envelope.wrap("survey", input.rest()));

        Survey survey = BUDGET.unlessRefused(BucketException.class, archive::requireSurvey)
                .orElse(null);
        if (survey == null) {
            return;
        }

        assertThat(survey).hasNoNullFieldsOrPropertiesExcept("registry");
        assertThat(survey.topicsById()).hasSameSizeAs(survey.topics());
        survey.acls().forEach(acl -> assertThat(acl).hasNoNullFieldsOrProperties());
        for (Survey.Topic topic : survey.topics()) {
            assertThat(topic).hasNoNullFieldsOrPropertiesExcept("policies");
            assertThat(Holding.of(archive, topic)).hasSameSizeAs(topic.partitions());
        }
        archive.write(survey);
        assertThat(archive.requireSurvey()).isEqualTo(survey);
    }
}
