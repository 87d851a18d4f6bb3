package io.corvid.s3;

import java.io.IOException;

/** The bucket did not do as it was asked. The message is for the user, with no full stop. */
public final class BucketException extends IOException {
    private static final long serialVersionUID = 1;

    /** What went wrong. */
    public enum Kind {
        /** It may pass by itself. */
        UNAVAILABLE,
        /** A setting is wrong. */
        MISCONFIGURED,
        /** A permission is lacking. */
        DENIED,
        MISSING,
        DAMAGED
    }

    private final Kind kind;

    public BucketException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public static BucketException damaged(String address, String why) {
        return new BucketException(Kind.DAMAGED, address + " is damaged: " + why);
    }

    public static boolean isOutage(Exception failure) {
        return failure instanceof BucketException known && known.is(Kind.UNAVAILABLE);
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
