package io.corvid.registry.store;

/** The topic cannot serve until someone acts. The message goes on from the topic's name, and ends with the remedy. */
final class UnusableTopicException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnusableTopicException(String message) {
        super(message);
    }
}
