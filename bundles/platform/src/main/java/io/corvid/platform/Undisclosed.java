package io.corvid.platform;

/**
 * As the cause of a command's failure, it gives the words for the audit event. The failure's own are for the user
 * alone, since what a bundle says of a setting that it refuses may repeat a secret.
 */
public final class Undisclosed extends Exception {
    private static final long serialVersionUID = 1L;

    public Undisclosed(String error) {
        super(error);
    }
}
