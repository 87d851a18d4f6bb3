package io.corvid.registry.rules;

/** The protocol's error codes. The first three digits are the HTTP status. */
public enum Code {
    MALFORMED(400),
    FORBIDDEN(40301),
    NO_ROUTE(404),
    NO_SUBJECT(40401),
    NO_VERSION(40402),
    NO_SCHEMA(40403),
    SUBJECT_SOFT_DELETED(40404),
    SUBJECT_NOT_SOFT_DELETED(40405),
    VERSION_SOFT_DELETED(40406),
    VERSION_NOT_SOFT_DELETED(40407),
    NO_CONFIG(40408),
    NO_MODE(40409),
    NO_PROPOSAL(40490),
    WRONG_METHOD(405),
    NOT_ACCEPTABLE(406),
    CONFLICT(409),
    WRONG_MEDIA_TYPE(415),
    UNPROCESSABLE(422),
    INVALID_SCHEMA(42201),
    INVALID_VERSION(42202),
    INVALID_LEVEL(42203),
    INVALID_MODE(42204),
    NOT_PERMITTED(42205),
    REFERENCED(42206),
    INVALID_SUBJECT(42208),
    TOO_LARGE(42209),
    CONTEXT_NOT_EMPTY(42211),
    STORE_FAILED(50001),
    TIMED_OUT(50002);

    private final int number;

    Code(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }

    public int status() {
        return number < 1000 ? number : number / 100;
    }
}
