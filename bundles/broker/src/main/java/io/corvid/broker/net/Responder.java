package io.corvid.broker.net;

/** Takes the engine's answers to one request, on any thread and possibly under the engine's locks. */
public interface Responder {
    /** Called once. */
    void respond(Reply reply);

    /** No further request of the connection starts until each call of this has had its {@link #unthrottle}. */
    void throttle();

    void unthrottle();
}
