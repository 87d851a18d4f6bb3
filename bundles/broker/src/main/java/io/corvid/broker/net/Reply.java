package io.corvid.broker.net;

import java.io.IOException;

/** The answer to a request: bytes to send, or none. */
public interface Reply {
    /** Zero if the client expects nothing. */
    long size();

    /** Gives the writer as much as it takes, and returns whether that was the end. */
    boolean writeTo(ReplyWriter writer) throws IOException;

    boolean closesConnection();

    /** Called once, when the reply has been written or its connection has gone. */
    void finished(long networkNanos);
}
