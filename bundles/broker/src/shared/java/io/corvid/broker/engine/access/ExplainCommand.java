package io.corvid.broker.engine.access;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code corvid access explain PRINCIPAL OPERATION RESOURCE ADDRESS}. It asks as a request would. */
final class ExplainCommand implements Command {
    private final Inquiry inquiry;

    /** A null name is "at least one of this type". */
    private record Target(ResourceType type, @Nullable String name) {
        /** {@code topic:orders}, {@code cluster}, {@code topic} for any topic, or just a topic's name. */
        static Target parse(String typed) throws CommandException {
            String[] parts = typed.split(":", 2);
            Optional<ResourceType> type = ResourceType.parse(parts[0]);
            if (type.isEmpty() && parts.length == 2) {
                throw new CommandException(
                        "There is no resource type \"" + parts[0] + "\". The types are " + ResourceType.known() + ".");
            }
            if (type.equals(Optional.of(ResourceType.SUBJECT)) && parts.length == 1) {
                throw new CommandException("Name the subject, as in subject:orders-value.");
            }
            if (type.equals(Optional.of(ResourceType.CONNECTOR)) && parts.length == 1) {
                throw new CommandException("Name the connector, as in connector:orders-sink.");
            }
            if (type.equals(Optional.of(ResourceType.CLUSTER))) {
                return new Target(ResourceType.CLUSTER, ResourceType.CLUSTER_NAME);
            }
            return type.map(known -> new Target(known, parts.length == 2 ? parts[1] : null))
                    .orElse(new Target(ResourceType.TOPIC, typed));
        }
    }

    ExplainCommand(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    @Override
    public void run(Invocation user) throws CommandException {
        List<String> words = user.arguments();
        if (words.size() != 4) {
            throw new CommandException("See 'corvid access explain --help'.");
        }
        String principal = words.get(0).contains(":") ? words.get(0) : "User:" + words.get(0);
        Operation asked = Operation.parse(words.get(1))
                .orElseThrow(() -> new CommandException("There is no operation \"" + words.get(1)
                        + "\". The operations are " + Operation.known() + "."));
        Target target = Target.parse(words.get(2));
        Ruling ruling = ask(principal, address(words.get(3)), asked, target);

        String decision = ruling.allows() ? "allowed" : "denied";
        String rule = ruling.decision().rule();
        if (user.wantsJson()) {
            user.print(JsonNodeFactory.instance
                    .objectNode()
                    .put("decision", decision)
                    .put("authorizer", ruling.authorizer())
                    .put("rule", rule)
                    .toString());
        } else {
            Stream.of("Decision    " + decision, "Authorizer  " + ruling.authorizer(), "Rule        " + rule)
                    .forEach(line -> user.print(line.replaceAll("\\p{Cc}", " ")));
        }
    }

    private Ruling ask(String principal, InetAddress address, Operation asked, Target target) throws CommandException {
        String name = target.name();
        try {

            return name == null
                    ? inquiry.decideAny(principal, address, asked, target.type())
                    : inquiry.decide(principal, address, asked, target.type(), List.of(name))
                            .get(0);
        } catch (UndecidedException e) {
            throw new CommandException(e.getMessage() + ", so such a request would wait. See 'corvid status'.", e);
        }
    }

    private static InetAddress address(String typed) throws CommandException {
        try {
            return InetAddress.getByName(typed);
        } catch (UnknownHostException e) {
            throw new CommandException("\"" + typed + "\" is not an address. Write one as 10.0.0.7 or 2001:db8::7.", e);
        }
    }
}
