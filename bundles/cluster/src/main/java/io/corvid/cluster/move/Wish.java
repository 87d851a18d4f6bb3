package io.corvid.cluster.move;

/** What a user wants of a running job. It is stored apart, so that neither writer undoes the other. */
public record Wish(String job, boolean cancel, long throttle) {}
