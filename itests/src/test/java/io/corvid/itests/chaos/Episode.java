package io.corvid.itests.chaos;

/** How one fault went. Times are the history's milliseconds. */
record Episode(Fault.Kind kind, String story, long began, long remedied, long recovered, long ended) {
    /** From the remedy, or for a planned change from its beginning, until every replica is in sync. */
    double recoverySeconds() {
        return (recovered - (kind.planned ? began : remedied)) / 1e3;
    }

    /** The longest wait of a numbered record that was sent meanwhile. It is endless if one failed. */
    double longestWaitSeconds(Availability availability) {
        return availability.longestWait(began, ended) / 1e3;
    }
}
