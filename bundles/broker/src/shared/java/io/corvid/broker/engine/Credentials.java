package io.corvid.broker.engine;

import io.corvid.api.secret.Secrets;
import io.corvid.broker.engine.secret.StaticSecrets;
import io.corvid.broker.engine.tls.NodeTls;

/** The keystores and the secrets of one run of the engine. */
public record Credentials(NodeTls tls, StaticSecrets inFile, Secrets resolver) {}
