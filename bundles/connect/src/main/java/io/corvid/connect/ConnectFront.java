package io.corvid.connect;

import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Connect's health, which is there also while the node has no cluster. */
@Component(immediate = true, property = HealthCheck.RECOVERS + "=true")
public final class ConnectFront implements HealthCheck {
    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable ConnectComponent connect;

    @Override
    public Health check() {
        ConnectComponent current = connect;
        return current == null ? Health.starting("Waiting for the cluster") : current.health();
    }
}
