package io.corvid.broker.net;

/** What has passed through one event loop since its last report. Only that loop touches it. */
public final class Traffic {
    private long bytesReceived;
    private long framesReceived;
    private long bytesSent;
    private long repliesSent;
    private long largestReply;
    private long polls;
    private long waitNanos;

    void received(int bytes) {
        bytesReceived += bytes;
    }

    void frameReceived() {
        framesReceived++;
    }

    void sent(long bytes) {
        bytesSent += bytes;
    }

    void replySent(long size) {
        repliesSent++;
        largestReply = Math.max(largestReply, size);
    }

    void polled(long nanosWaited) {
        polls++;
        waitNanos += nanosWaited;
    }

    public long bytesReceived() {
        return bytesReceived;
    }

    public long framesReceived() {
        return framesReceived;
    }

    public long bytesSent() {
        return bytesSent;
    }

    public long repliesSent() {
        return repliesSent;
    }

    public long largestReply() {
        return largestReply;
    }

    public long polls() {
        return polls;
    }

    public long waitNanos() {
        return waitNanos;
    }
}
