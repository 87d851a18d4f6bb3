package io.corvid.platform.deploy;

/**
 * Why a bundle does not run.
 *
 * @param cause and remedy, as a sentence or a clause
 */
public record Problem(String bundle, Stage stage, String cause) {
    /** How far the bundle came. */
    public enum Stage {
        INSTALL("cannot be installed"),
        REMOVE("cannot be released"),
        RESOLVE("does not resolve"),
        ACTIVATE("does not activate"),
        /** It waits for a service or a setting. */
        IDLE("does not activate");

        private final String words;

        Stage(String words) {
            this.words = words;
        }
    }

    public String message() {
        return bundle + " " + stage.words + ": " + cause + (cause.endsWith(".") ? "" : ".");
    }
}
