package io.corvid.mirror.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.position.Handover;
import io.corvid.mirror.position.Loss;
import io.corvid.mirror.position.Position;
import io.corvid.mirror.position.Run;
import io.corvid.mirror.position.Survey;
import io.corvid.mirror.position.Trail;
import io.corvid.transfer.guard.AclEntry;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import io.corvid.transfer.journal.Shelf;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JournalFormatTest {
    /** Single quotes stand for double ones. */
    private static <T> void assertStored(Shelf<T> shelf, String key, T value, String json) throws IOException {
        Map<String, String> stored = Map.of(key, "1 " + json.replace('\'', '"'));
        String name = key.substring(key.indexOf('/') + 1);

        assertThat(Changes.unconditional().put(shelf, name, value).texts()).isEqualTo(stored);
        assertThat(Entries.of(stored, "journal").get(shelf, name)).contains(value);
    }

    @Test
    void format1OfWhatTasksWrite() throws IOException {
        List<Loss> losses = List.of(new Loss(Loss.Kind.TRIMMED, 1, 2, 3));
        assertStored(
                Shelves.TRAIL,
                "trail/t-0",
                new Trail("id", 1, List.of(new Run(2, 3, 4)), 6, 5, 7, new Trail.Doubt(8, 9), losses),
                "{'topicId':'id','epoch':1,'runs':[[2,3,4]],'copiedTo':6,'leaderEpoch':5,'timestamp':7,"
                        + "'doubt':{'from':8,'records':9},'losses':[{'kind':'TRIMMED','from':1,'to':2,'time':3}]}");
        assertStored(Shelves.HOLDUPS, "holdups/0", Shelves.Notes.of(1, List.of("a")), "{'time':1,'lines':['a']}");
        assertStored(Shelves.ROOM, "room/t", 5, "5");
    }

    @Test
    void format1OfASurvey() throws IOException {
        Survey.Place place = new Survey.Place("t", 0, 5, new Survey.Landing("a.t", new Position(4, 1), 2));
        assertStored(
                Shelves.SURVEY, "survey/", new Survey.Head("c", 1, 2), "{'clusterId':'c','time':1,'returnedAt':2}");
        assertStored(
                Shelves.TOPIC,
                "topic/t",
                new Survey.Topic("id", List.of(new Survey.Partition(1, 2, 3))),
                "{'id':'id','partitions':[{'start':1,'end':2,'coveredAt':3}]}");
        assertStored(
                Shelves.GROUP,
                "group/g/ü",
                new Survey.Group(true, List.of(place), null),
                "{'active':true,'places':[{'topic':'t','partition':0,'offset':5,"
                        + "'landing':{'topic':'a.t','position':{'offset':4,'again':1},'epoch':2}}]}");
    }

    @Test
    void format1OfGuardsAndCommands() throws IOException {
        AclEntry acl = new AclEntry("ALLOW", "User:u", "*", "READ", "TOPIC", "LITERAL", "t");
        assertThat(acl.key()).isEqualTo("ALLOW READ TOPIC LITERAL * 6:User:u t");
        String json = "{'permission':'ALLOW','principal':'User:u','host':'*','operation':'READ','type':'TOPIC',"
                + "'pattern':'LITERAL','name':'t'}";
        assertStored(Shelves.MADE_ACLS, "acl/" + acl.key(), acl, json);
        assertStored(Shelves.WITHHELD_ACLS, "withheld-acl/" + acl.key(), acl, json);
        assertStored(
                PolicyStep.SHELF,
                "policy/t",
                new PolicyStep.Noted("schema", List.of(1L), true),
                "{'policies':'schema','ends':[1],'set':true}");
        assertStored(Shelves.HANDOVER, "handover/t-0", new Handover("id", 1), "{'topicId':'id','offset':1}");
        assertStored(Shelves.FAILOVER, "failover/", 1L, "1");
        assertStored(Shelves.DEMOTED, "demoted/", 1L, "1");
        assertStored(Shelves.ACKNOWLEDGED, "acknowledged/", 1L, "1");
    }

    @Test
    void aLaterFormatIsRefused() {
        assertThatThrownBy(() -> Entries.of(Map.of("failover/", "2 1"), "journal"))
                .hasMessageContaining("later release");
    }
}
