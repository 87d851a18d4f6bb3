package io.corvid.itests.architecture;

/** One folder of {@code bundles/} needs another. */
record Edge(String from, String to) {
    @Override
    public String toString() {
        return from + " -> " + to;
    }
}
