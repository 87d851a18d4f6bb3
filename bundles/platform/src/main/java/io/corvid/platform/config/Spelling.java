package io.corvid.platform.config;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a user probably meant. */
public final class Spelling {
    private Spelling() {}

    /** There must be at least one candidate. A shared beginning counts, since keys are grouped by it. */
    public static String nearest(String typed, Collection<String> candidates) {
        return Collections.min(
                candidates,
                Comparator.comparingInt(candidate -> distance(typed, candidate) - sharedStart(typed, candidate)));
    }

    private static int sharedStart(String typed, String candidate) {
        int mismatch = Arrays.mismatch(typed.toCharArray(), candidate.toCharArray());
        return mismatch < 0 ? typed.length() : mismatch;
    }

    static int distance(String typed, String candidate) {
        return LevenshteinDistance.getDefaultInstance().apply(typed, candidate);
    }
}
