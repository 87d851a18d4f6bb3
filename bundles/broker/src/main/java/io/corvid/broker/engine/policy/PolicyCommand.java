package io.corvid.broker.engine.policy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.audit.Act;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.broker.engine.cluster.ClusterSettings;
import io.corvid.broker.engine.cluster.Members;
import io.corvid.credentials.Nouns;
import io.corvid.credentials.event.EventType;
import io.corvid.credentials.node.StockNodes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import org.apache.kafka.common.internals.Topic;
import org.jspecify.annotations.Nullable;

/** {@code corvid policy set TOPIC POLICIES OPTION... | unset TOPIC | list}. */
public final class PolicyCommand implements Command {
    private final ClusterSettings settings;
    private final Screening screening;
    private final Members members;
    private final boolean isBroker;

    public PolicyCommand(ClusterSettings settings, Screening screening, Members members, boolean isBroker) {
        this.members = members;
        this.settings = settings;
        this.screening = screening;
        this.isBroker = isBroker;
    }

    @Override
    public void run(Invocation user) throws CommandException {
        List<String> words = user.arguments();
        if (words.equals(List.of("list"))) {
            list(user);
        } else if (words.size() >= 3 && words.get(0).equals("set")) {
            set(topic(words.get(1)), parse(words.get(2), words.subList(3, words.size())), user);
        } else if (words.size() == 2 && words.get(0).equals("unset")) {
            unset(topic(words.get(1)), user);
        } else {
            throw new CommandException("See 'corvid policy --help'.");
        }
    }

    private static String topic(String typed) throws CommandException {
        if (!Topic.isValid(typed.strip())) {
            throw new CommandException(
                    "That is no topic's name, which has up to 249 letters, digits, dots, dashes and underscores.");
        }
        return typed.strip();
    }

    private Assignment parse(String policies, List<String> options) throws CommandException {
        Assignment assignment;
        try {
            assignment = Assignment.parse(policies, options);
        } catch (IllegalArgumentException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
        if (assignment.policies().containsAll(List.of(EncryptedPolicy.POLICY, "schema"))) {
            throw new CommandException("The policy schema reads a record's payload, which no broker can once it is "
                    + "encrypted. Use schema-id,encrypted.");
        }
        SortedSet<String> known = screening.services().names();
        for (String name : assignment.policies()) {
            if (isBroker && !known.contains(name)) {
                throw new CommandException("This node has no record policy \"" + name + "\". It has: "
                        + (known.isEmpty() ? "none" : String.join(", ", known))
                        + ". The feature registry brings schema and schema-id, and a plugin its own.");
            }
        }
        return assignment;
    }

    private void set(String topic, Assignment assignment, Invocation user) throws CommandException {

        if (Assignments.takesNone(topic, settings)) {
            throw new CommandException(topic + " is an internal topic, and takes no policy.");
        }
        change(
                EventType.POLICY_SET
                        .on(topic)
                        .with("policies", assignment.policies())
                        .with("options", assignment.options()),
                assignment,
                user);
        boolean exists = settings.feed().image().topics().getTopic(topic) != null;
        user.print("Every live broker enforces " + assignment + " on " + topic
                + (exists ? "." : ", which does not exist yet."));
    }

    /** It asks the brokers even if there is nothing to delete: an earlier run may have gone unconfirmed. */
    private void unset(String topic, Invocation user) throws CommandException {
        Assignment present = Assignment.in(settings.current()).get(topic);
        change(
                EventType.POLICY_UNSET.on(topic).with("policies", present == null ? List.of() : present.policies()),
                null,
                user);
        user.print(
                present == null
                        ? topic + " had no policy, and every live broker confirms that it has none."
                        : topic + " has no policy now, on any live broker.");
    }

    /** The change is audited as made once it is stored, whichever brokers have confirmed it. */
    private void change(Act act, @Nullable Assignment assignment, Invocation user) throws CommandException {
        List<String> faults = new ArrayList<>();
        user.audited(act, intended -> {
            if (assignment != null) {
                refuseUnlessAllEnforce();
            }
            user.progress("Waiting for the brokers to confirm it");
            try {
                faults.addAll(new Confirmations(settings).change(Assignment.PREFIX + act.subject(), assignment));
                return intended.with("unconfirmed", List.copyOf(faults));
            } catch (IOException e) {
                String fate = e instanceof InterruptedIOException ? "may or may not have been" : "was not";
                throw new CommandException("The change " + fate + " stored: " + e.getMessage() + ".", e);
            }
        });
        if (!faults.isEmpty()) {
            throw new CommandException("The change is stored, but " + String.join(", and ", faults)
                    + ". See 'corvid status' there, and run this again.");
        }
    }

    private void refuseUnlessAllEnforce() throws CommandException {
        StockNodes.refuse(members, "a record policy");
        Set<Integer> old = members.unscreened();
        if (!old.isEmpty()) {
            throw new CommandException(
                    "Nothing was changed, since the feature broker-zk enforces no record policy, and it runs on "
                            + Nouns.list("node", old) + ". Finish the migration first.");
        }
    }

    private void list(Invocation user) {
        Map<String, Assignment> byTopic = new TreeMap<>(Assignment.in(settings.current()));
        ObjectMapper json = new ObjectMapper();
        ArrayNode rows = json.createArrayNode();
        byTopic.forEach((topic, assignment) -> rows.addObject()
                .put("topic", topic)
                .<ObjectNode>set("policies", json.valueToTree(assignment.policies()))
                .<ObjectNode>set("options", json.valueToTree(assignment.options()))
                .put("refusedBatches", screening.refusals().count(topic).batches()));
        if (user.wantsJson()) {
            user.print(rows.toString());
        } else if (byTopic.isEmpty()) {
            user.print("No topic has a policy.");
        } else {
            String row =
                    "%-" + byTopic.keySet().stream().mapToInt(String::length).reduce(5, Math::max) + "s  %12s  %s";
            user.print(row.formatted("TOPIC", "REFUSED HERE", "POLICY"));
            byTopic.forEach((topic, assignment) -> user.print(
                    row.formatted(topic, screening.refusals().count(topic).batches(), assignment)));
        }
    }
}
