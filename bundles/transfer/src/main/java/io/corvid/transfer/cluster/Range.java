package io.corvid.transfer.cluster;

/** The offsets that a partition holds. The end is excluded. */
public record Range(long start, long end) {}
