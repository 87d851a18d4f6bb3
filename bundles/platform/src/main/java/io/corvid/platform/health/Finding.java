package io.corvid.platform.health;

import io.corvid.api.health.Health;

/** What one bundle's health check said, or what the platform knows of an authorizer or an audit provider. */
public record Finding(String bundle, Health health) {
    public boolean is(Health.State state) {
        return health.state() == state;
    }
}
