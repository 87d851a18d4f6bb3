package io.corvid.credentials.node;

/** What a broker core's health check says that other bundles act on. */
public final class EngineHealth {
    public static final String RECOVERING = "Loading its logs";

    private EngineHealth() {}
}
