package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/** How a program ended, and what it printed. */
public record Result(int status, String out, String err) {

    public Result assertSucceeded() {
        assertThat(status).as("%s", this).isZero();
        return this;
    }

    /** A failure is one message on standard error, with these parts and no stack trace. */
    public Result assertFailedWith(String... parts) {
        assertThat(status).as("%s", this).isNotZero();
        assertThat(err).startsWith("corvid: ").contains(parts);
        assertThat(out + err).doesNotContain("\tat ");
        return this;
    }

    public JsonNode json() {
        return Unchecked.get(() -> new ObjectMapper().readTree(out));
    }
}
