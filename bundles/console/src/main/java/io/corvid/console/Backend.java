package io.corvid.console;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.secret.Secrets;
import io.corvid.console.access.Logins;
import io.corvid.console.api.Api;
import io.corvid.console.cluster.Commands;
import io.corvid.console.cluster.Kafka;
import io.corvid.console.cluster.Neighbours;
import io.corvid.users.accounts.Accounts;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The console's API, while the node has a cluster. */
@Component(service = Backend.class, immediate = true)
public final class Backend {
    private final Kafka kafka;
    private final Api api;

    @Activate
    public Backend(
            BundleContext context,
            @Reference Logins logins,
            @Reference ClusterAccess cluster,
            @Reference Accounts accounts,
            @Reference Secrets secrets) {
        kafka = Kafka.of(cluster);
        api = new Api(logins, accounts, kafka, new Commands(new Neighbours(context), secrets));
        kafka.observatory().start();
    }

    Api api() {
        return api;
    }

    @Deactivate
    void stop() {
        kafka.close();
    }
}
