package io.corvid.broker.engine.access;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Operation;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.network.ClientInformation;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.utils.SecurityUtils;
import org.apache.kafka.server.authorizer.Action;
import org.jspecify.annotations.Nullable;

/** {@code corvid access explain PRINCIPAL OPERATION RESOURCE ADDRESS}. It asks as a request would. */
final class ExplainCommand implements Command {
    private final Gate gate;
    private final Judge judge;

    /** A null name is "at least one of this type". */
    private record Target(ResourceType type, @Nullable String name) {
        /** {@code topic:orders}, {@code cluster}, {@code topic} for any topic, or just a topic's name. */
        static Target parse(String typed) throws CommandException {
            String[] parts = typed.split(":", 2);
            Optional<ResourceType> type =
                    io.corvid.api.access.ResourceType.parse(parts[0]).map(known -> ResourceType.valueOf(known.name()));
            if (type.isEmpty() && parts.length == 2) {
                throw new CommandException("There is no resource type \"" + parts[0] + "\". The types are "
                        + io.corvid.api.access.ResourceType.known() + ".");
            }
            if (type.equals(Optional.of(ResourceType.CLUSTER))) {
                return new Target(ResourceType.CLUSTER, Resource.CLUSTER_NAME);
            }
            return type.map(known -> new Target(known, parts.length == 2 ? parts[1] : null))
                    .orElse(new Target(ResourceType.TOPIC, typed));
        }
    }

    ExplainCommand(Gate gate, Judge judge) {
        this.gate = gate;
        this.judge = judge;
    }

    @Override
    public void run(Invocation user) throws CommandException {
        List<String> words = user.arguments();
        if (words.size() != 4) {
            throw new CommandException("See 'corvid access explain --help'.");
        }
        KafkaPrincipal principal =
                SecurityUtils.parseKafkaPrincipal(words.get(0).contains(":") ? words.get(0) : "User:" + words.get(0));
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

    private Ruling ask(KafkaPrincipal principal, InetAddress address, Operation asked, Target target)
            throws CommandException {
        AclOperation operation = AclOperation.fromString(asked.name());
        RequestContext request = request(principal, address, operation, target);
        String name = target.name();
        try (Gate.Pass pass = gate.enter(request)) {
            if (operation == AclOperation.UNKNOWN) {
                return gate.veto(request, asked)
                        .orElse(new Ruling(
                                "none", Decision.allow("nothing denies it, but Kafka's own rights are needed too")));
            }
            if (name == null) {
                return judge.decideAny(pass, operation, target.type());
            }
            ResourcePattern resource = new ResourcePattern(target.type(), name, PatternType.LITERAL);
            return judge.decide(pass, List.of(new Action(operation, resource, 1, false, false)))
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

    /** Creating and deleting topics have a rule of their own. */
    private static RequestContext request(
            KafkaPrincipal principal, InetAddress address, AclOperation operation, Target target) {
        Map<AclOperation, ApiKeys> onTopics =
                Map.of(AclOperation.CREATE, ApiKeys.CREATE_TOPICS, AclOperation.DELETE, ApiKeys.DELETE_TOPICS);
        ApiKeys api = target.type() == ResourceType.TOPIC
                ? onTopics.getOrDefault(operation, ApiKeys.API_VERSIONS)
                : ApiKeys.API_VERSIONS;
        return new RequestContext(
                new RequestHeader(api, api.latestVersion(), "corvid-access-explain", 0),
                "explain",
                address,
                principal,
                ListenerName.forSecurityProtocol(SecurityProtocol.PLAINTEXT),
                SecurityProtocol.PLAINTEXT,
                ClientInformation.EMPTY,
                false);
    }
}
