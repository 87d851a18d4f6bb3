package io.corvid.console.messages;

import java.io.IOException;
import java.io.Writer;

/** Takes text up to a length, and then ends its writer with {@link Full}. */
final class Excerpt extends Writer {
    /** There is more, which nobody will read. */
    static final class Full extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private final StringBuilder text = new StringBuilder();
    private final int longest;
    private boolean shortened;

    Excerpt(int longest) {
        this.longest = longest;
    }

    @Override
    public void write(char[] characters, int start, int count) throws Full {
        int room = longest - text.length();
        text.append(characters, start, Math.min(room, count));
        if (count > room) {
            shortened = true;
            throw new Full();
        }
    }

    @Override
    public void flush() {
        // It holds nothing back.
    }

    @Override
    public void close() {
        // Its text is still wanted.
    }

    /** With no half of a character at its end. */
    @Override
    public String toString() {
        boolean split = shortened && !text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1));
        return text.substring(0, text.length() - (split ? 1 : 0));
    }
}
