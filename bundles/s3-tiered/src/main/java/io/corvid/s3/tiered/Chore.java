package io.corvid.s3.tiered;

import java.util.Optional;
import java.util.stream.Stream;

/** Something to clear away in the bucket, now or later. As a file it is {@code 1 KIND KEY}. */
record Chore(Kind kind, String key) {
    private static final String FORMAT = "1";

    /** What is to be done. */
    enum Kind {
        /** Delete the object. */
        DELETE,
        /** Abort what is left of multipart uploads to the key. Even one that succeeds may have been begun twice. */
        UPLOAD,
        /** Empty a topic's folder once the topic is gone. The key is the cluster's id, a space and that folder. */
        TOPIC
    }

    String print() {
        return String.join(" ", FORMAT, kind.name(), key) + "\n";
    }

    /** Nothing if it is of a later release, or was not written to its end. */
    static Optional<Chore> parse(String text) {
        String[] words = text.strip().split(" ", 3);
        return Stream.of(Kind.values())
                .filter(kind -> words.length == 3 && words[1].equals(kind.name()))
                .map(kind -> new Chore(kind, words[2]))
                .filter(chore -> chore.print().equals(text))
                .findFirst();
    }
}
