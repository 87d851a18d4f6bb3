package io.corvid.remote;

import io.corvid.api.access.AccessControl;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.credentials.node.ClientSettings;
import io.corvid.kafka.KafkaRuntime;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Links the node to its cluster for as long as no broker core is installed. One that only restarts still is. */
@Component(configurationPid = "corvid.remote", immediate = true)
@Designate(ocd = RemoteComponent.Config.class)
public final class RemoteComponent {
    private static final String BROKER = "io.corvid.broker";

    /** The settings of a node with no engine. The broker core has them too, and describes them. */
    @ObjectClassDefinition(name = "Remote cluster")
    public @interface Config {
        String corvid_client_() default "";

        String corvid_node_principals() default "";
    }

    private final BundleContext context;
    private final Supplier<Link> links;
    private final SynchronousBundleListener installations = this::changed;
    private @Nullable Link link;
    private boolean stopped;

    @Activate
    public RemoteComponent(
            Config config,
            Map<String, Object> settings,
            BundleContext context,
            @Reference Node node,
            @Reference KafkaRuntime kafka,
            @Reference AccessControl access,
            @Reference Secrets secrets) {
        this.context = context;
        Clients clients = new Clients(kafka, new ClientSettings(settings));
        AccessSettings rules = new AccessSettings(node.kafkaSettings(), config.corvid_node_principals(), secrets);
        links = () -> new Link(new Services(context), clients, access, rules, secrets);
        context.addBundleListener(installations);
        follow();
    }

    private void changed(BundleEvent event) {
        if (BROKER.equals(event.getBundle().getSymbolicName())
                && (event.getType() == BundleEvent.INSTALLED || event.getType() == BundleEvent.UNINSTALLED)) {
            follow();
        }
    }

    private synchronized void follow() {
        boolean wanted = !stopped && !Services.isInstalled(BROKER, context);
        if (wanted && link == null) {
            link = links.get();
            link.start();
        } else if (!wanted && link != null) {
            link.close();
            link = null;
        }
    }

    @Deactivate
    synchronized void stop() {
        context.removeBundleListener(installations);
        stopped = true;
        follow();
    }
}
