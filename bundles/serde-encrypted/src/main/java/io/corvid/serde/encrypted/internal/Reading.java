package io.corvid.serde.encrypted.internal;

/** What some bytes turn out to be. */
public sealed interface Reading permits Envelope, Reading.Flaw {
    /** Why they are no envelope. */
    enum Flaw implements Reading {
        PLAINTEXT("is not encrypted"),
        TRUNCATED("is truncated: it ends before its envelope does"),
        CHANGED("was changed after it was encrypted"),
        LATER_VERSION("is an envelope of a later version than this release knows");

        private final String predicate;

        Flaw(String predicate) {
            this.predicate = predicate;
        }

        /** Ends a sentence that began "its value". */
        public String predicate() {
            return predicate;
        }
    }
}
