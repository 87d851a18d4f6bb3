package io.corvid.mirror.guard;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.transfer.guard.AclEntry;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclBinding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AclPlanTest {
    private static final AclPlan.Scope RENAMED = scope(topic -> "a." + topic);
    private static final AclPlan.Scope SAME_NAMES = scope(UnaryOperator.identity());

    private static AclPlan.Scope scope(UnaryOperator<String> naming) {
        return new AclPlan.Scope(
                new TreeSet<>(List.of("pay.in", "pay.out")),
                new TreeSet<>(List.of("billing")),
                topic -> topic.startsWith("pay."),
                naming);
    }

    /** Each like {@code ALLOW READ TOPIC pay.*}, with semicolons between. */
    private static Set<AclBinding> acls(String text) {
        return Stream.ofNullable(text)
                .flatMap(all -> Stream.of(all.split("; *")))
                .map(each -> each.split(" +"))
                .map(words -> {
                    boolean prefixed = words[3].matches(".+\\*");
                    String name = prefixed ? words[3].replace("*", "") : words[3];
                    return new AclEntry(
                                    words[0],
                                    "User:u",
                                    "*",
                                    words[1],
                                    words[2],
                                    prefixed ? "PREFIXED" : "LITERAL",
                                    name)
                            .binding();
                })
                .collect(Collectors.toSet());
    }

    private static void assertSame(Collection<AclBinding> found, String expected) {
        assertThat(found).containsExactlyInAnyOrderElementsOf(acls(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALLOW READ TOPIC pay.in       | ALLOW READ TOPIC a.pay.in     | false
            ALLOW READ TOPIC pay.later    | ALLOW READ TOPIC a.pay.later  | false
            ALLOW READ TOPIC pay*         | ALLOW READ TOPIC a.pay*       | false
            ALLOW READ TOPIC *            | ALLOW READ TOPIC a.*          | false
            DENY ALL TOPIC pay.in         | DENY ALL TOPIC a.pay.in       | false
            ALLOW READ TOPIC unmirrored   |                               | false
            ALLOW ALL TOPIC pay.in        | ALLOW READ TOPIC a.pay.in     | true
            ALLOW WRITE TOPIC pay.in      | ALLOW DESCRIBE TOPIC a.pay.in | true
            ALLOW READ GROUP *            | ALLOW READ GROUP billing      | false
            ALLOW READ GROUP other        |                               | true
            ALLOW ALTER CLUSTER kafka     |                               | true
            ALLOW READ TOPIC subject:x    |                               | true
            """)
    void underAPrefixAnAclCrossesOrIsListed(String source, String wanted, boolean listed) {
        AclPlan plan = AclPlan.of(acls(source), Set.of(), RENAMED, true);

        assertSame(plan.wanted(), wanted);
        assertSame(plan.missing(), listed ? source : null);
        assertThat(plan.withheld()).isEmpty();
    }

    @Test
    void underTheSameNamesAPatternReachesOnlyMirroredTopicsAndWritersWaitForTheFailover() {
        Set<AclBinding> source = acls("ALLOW ALL TOPIC *");
        String reading = "ALLOW READ TOPIC pay.in; ALLOW READ TOPIC pay.out";
        String writing = "ALLOW ALL TOPIC pay.in; ALLOW ALL TOPIC pay.out";

        AclPlan before = AclPlan.of(source, Set.of(), SAME_NAMES, false);
        AclPlan after = AclPlan.of(source, Set.of(), SAME_NAMES, true);

        assertSame(before.wanted(), reading);
        assertSame(before.withheld(), writing);
        assertSame(after.wanted(), reading + ";" + writing);
        assertThat(after.withheld()).isEmpty();
    }

    @Test
    void theTargetsOwnAclsAreListedWhereTheyReachAMirror() {
        Set<AclBinding> source = acls("ALLOW READ TOPIC pay.in");
        String reaching = "ALLOW READ TOPIC a*; ALLOW READ GROUP billing";
        Set<AclBinding> own = acls(reaching + "; ALLOW READ TOPIC local; ALLOW READ TOPIC a.pay.in");

        assertSame(AclPlan.of(source, own, RENAMED, false).surplus(own, source, RENAMED), reaching);
    }
}
