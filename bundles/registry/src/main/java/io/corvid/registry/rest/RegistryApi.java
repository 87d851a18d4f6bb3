package io.corvid.registry.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.access.Permissions;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Mirrors;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Rules;
import io.corvid.registry.store.Store;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The protocol, over HTTP and over the admin socket. */
public final class RegistryApi implements HttpRoute {
    private final Router router = new Router();
    private final Permissions permissions;

    public RegistryApi(
            Store store,
            Rules rules,
            Permissions permissions,
            AuditLog audit,
            Supplier<String> clusterId,
            String release) {
        this.permissions = permissions;
        Mirrors mirrors = store.catalog().mirrors();
        Desk desk = new Desk(
                store.catalog(),
                rules,
                new Ledger(store, audit),
                new Guard(audit, mirrors),
                new Views(rules.schemas(), mirrors));
        new SchemaRoutes(desk).addTo(router);
        new SubjectRoutes(desk).addTo(router);
        new RegistrationRoutes(desk).addTo(router);
        new SettingsRoutes(desk).addTo(router);
        new ConsentRoutes(desk).addTo(router);
        router.add("GET", call -> Map.of());
        router.add("POST", call -> Map.of());
        router.add("GET v1/metadata/id", call -> {
            ObjectNode json = Json.object().put("id", "");
            json.putObject("scope")
                    .putObject("clusters")
                    .put("kafka-cluster", clusterId.get())
                    .put("schema-registry-cluster", "schema-registry");
            return json;
        });
        router.add(
                "GET v1/metadata/version",
                call -> Json.object().put("version", release).put("commitId", "corvid-" + release));
        // Serializers ask this first, and with no association use the topic's name.
        router.add("GET associations/resources/{cluster}/{topic}", call -> List.of());
    }

    @Override
    public HttpResponse handle(HttpRequest request) {
        Optional<String> type = MediaTypes.choose(request.header("accept").orElse(""));
        byte[] body = request.body();
        Reply reply;
        if (type.isEmpty()) {
            reply = Reply.of(new Refusal(Code.NOT_ACCEPTABLE, "HTTP 406 Not Acceptable"));
        } else if (body.length > 0
                && !MediaTypes.isRead(request.header("content-type").orElse(""))) {
            reply = Reply.of(new Refusal(Code.WRONG_MEDIA_TYPE, "HTTP 415 Unsupported Media Type"));
        } else {
            Caller caller = new Visitor(request.principal(), request.client(), permissions);
            reply = router.answer(caller, request.method(), request.segments(), request::parameters, body);
        }
        return HttpResponse.of(
                reply.status(),
                type.orElse(MediaTypes.DEFAULT),
                requireNonNullElse(reply.body(), "").getBytes(UTF_8));
    }

    /** Takes a method, a percent-encoded path with its query, and a body. Prints the status and the answer as JSON. */
    public void run(Invocation user) throws CommandException {
        List<String> words = user.arguments();
        if (words.size() != 3) {
            throw new CommandException("See 'corvid schema --help'.");
        }
        String[] target = words.get(1).split("\\?", 2);
        List<String> segments = Stream.of(target[0].split("/", -1))
                .map(part -> URLDecoder.decode(part.replace("+", "%2B"), UTF_8))
                .toList();
        Function<String, List<String>> query = name -> Stream.of(target)
                .skip(1)
                .flatMap(all -> Stream.of(all.split("&", -1)))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .toList();
        Reply reply = router.answer(
                new Operator(user), words.get(0), segments, query, words.get(2).getBytes(UTF_8));
        user.print(Json.object()
                .put("status", reply.status())
                .put("body", requireNonNullElse(reply.body(), ""))
                .toString());
    }
}
