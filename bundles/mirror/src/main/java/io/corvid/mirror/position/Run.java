package io.corvid.mirror.position;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;

/** Records with consecutive offsets on both clusters. One of no length says where the next record would go. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"source", "target", "length"})
public record Run(long source, long target, long length) {
    public long sourceEnd() {
        return source + length;
    }

    public long targetEnd() {
        return target + length;
    }

    Run reversed() {
        return new Run(target, source, length);
    }
}
