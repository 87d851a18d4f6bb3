package io.corvid.console.access;

import java.time.Duration;

/**
 * What the console knows about logging in that outlasts a restart of the broker core.
 *
 * @param secure whether the listener has TLS
 */
public record Door(Ways ways, boolean secure, Duration sessionLife, Guesses guesses, Invitation invitation) {}
