package io.corvid.s3.archive.restore;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.transfer.guard.AclEntry;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class AclChoiceTest {
    private static final List<AclEntry> ARCHIVED = List.of(
            acl("TOPIC", "PREFIXED", "pay"),
            acl("TOPIC", "LITERAL", "other"),
            acl("GROUP", "LITERAL", "*"),
            acl("CLUSTER", "LITERAL", "kafka-cluster"));

    private static AclEntry acl(String type, String pattern, String name) {
        return new AclEntry("ALLOW", "User:a", "*", "READ", type, pattern, name);
    }

    private static List<String> chosen(Request.Acls wanted, String restoredAs, String... targetHas) {
        NavigableSet<String> others = new TreeSet<>(List.of(targetHas));
        AclChoice.Names topics = new AclChoice.Names(new TreeMap<>(Map.of("payments", restoredAs)), others);
        AclChoice.Names groups = new AclChoice.Names(new TreeMap<>(Map.of("billing", "billing")), others);
        return AclChoice.of(ARCHIVED, wanted, topics, groups).stream()
                .map(acl -> AclEntry.of(acl).describe().replaceFirst(".* on ", ""))
                .toList();
    }

    @Test
    void patternsStayOnAnEmptyCluster() {
        assertThat(chosen(Request.Acls.TOPICS, "payments")).containsExactlyInAnyOrder("topic pay*", "group *");
    }

    @Test
    void noneReachesWhatTheTargetHasOfItsOwn() {
        assertThat(chosen(Request.Acls.TOPICS, "payments", "payroll"))
                .containsExactlyInAnyOrder("topic payments", "group billing");
    }

    @Test
    void aRenamedTopicTakesItsRightsAlong() {
        assertThat(chosen(Request.Acls.TOPICS, "old")).containsExactlyInAnyOrder("topic old", "group *");
    }

    @Test
    void allOrNoneMustBeAskedFor() {
        assertThat(chosen(Request.Acls.ALL, "old", "payroll"))
                .hasSize(5)
                .contains("topic old", "cluster kafka-cluster");
        assertThat(chosen(Request.Acls.NONE, "payments")).isEmpty();
    }
}
