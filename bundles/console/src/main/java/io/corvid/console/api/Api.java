package io.corvid.console.api;

import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.console.access.Logins;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Commands;
import io.corvid.console.cluster.Kafka;
import io.corvid.console.cluster.Neighbours;
import io.corvid.console.web.Assets;
import io.corvid.users.accounts.Accounts;
import java.io.IOException;

/** All that the console's pages can ask for. */
public final class Api {
    public static final String ROOT = Assets.ROOT + "/api/";

    /** The one route that the listener's own login guards. */
    public static final String LISTENER_LOGIN = "login/listener";

    private final Router router;

    public Api(Logins logins, Accounts accounts, Kafka kafka, Commands commands) {
        router = new Router(logins);
        Neighbours neighbours = commands.neighbours();
        new SessionRoutes(logins, accounts, neighbours).addTo(router);
        new OverviewRoutes(kafka.observatory(), commands).addTo(router);
        new TopicRoutes(kafka, commands).addTo(router);
        new TopicChanges(kafka).addTo(router);
        new MessageRoutes(kafka, neighbours).addTo(router);
        new ProduceRoutes(kafka, neighbours).addTo(router);
        new GroupRoutes(kafka).addTo(router);
        new ResetRoutes(kafka).addTo(router);
        new SchemaRoutes(neighbours).addTo(router);
        new AclRoutes(kafka.cluster()).addTo(router);
        new PolicyRoutes(commands).addTo(router);
        new QuotaRoutes(kafka.cluster()).addTo(router);
        new UserRoutes(accounts).addTo(router);
        new AuditRoutes(commands).addTo(router);
        new ConnectorRoutes(neighbours).addTo(router);
        new CopyRoutes(commands).addTo(router);
        new BundleRoutes(commands).addTo(router);
        router.listed("GET routes", Right.VIEW, call -> router.table());
    }

    public HttpResponse answer(HttpRequest request) throws IOException {
        return router.answer(request.path().substring(ROOT.length()), request);
    }
}
