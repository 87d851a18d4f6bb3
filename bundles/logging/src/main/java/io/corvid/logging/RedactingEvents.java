package io.corvid.logging;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.impl.DefaultLogEventFactory;
import org.apache.logging.log4j.core.impl.LogEventFactory;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.SimpleMessage;
import org.jspecify.annotations.Nullable;

/** Takes secrets out of each log event. The launcher names it to Log4j, so it holds whatever the appenders are. */
public final class RedactingEvents implements LogEventFactory {
    private static final int DEEPEST_CAUSE = 32;

    /** Log4j makes this factory itself, so there is no way to hand it one. */
    private static volatile UnaryOperator<String> redaction = UnaryOperator.identity();

    static void use(UnaryOperator<String> current) {
        redaction = current;
    }

    @Override
    public LogEvent createEvent(
            String logger,
            Marker marker,
            String caller,
            Level level,
            Message message,
            List<Property> properties,
            @Nullable Throwable thrown) {
        String text = String.valueOf(message.getFormattedMessage());
        String redacted = redaction.apply(text);
        return DefaultLogEventFactory.getInstance()
                .createEvent(
                        logger,
                        marker,
                        caller,
                        level,
                        redacted.equals(text) ? message : new SimpleMessage(redacted),
                        properties,
                        thrown == null || isClean(thrown) ? thrown : copy(thrown, 0));
    }

    private static boolean isClean(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return redaction.apply(trace.toString()).equals(trace.toString());
    }

    private static Throwable copy(Throwable thrown, int depth) {
        Throwable cause = thrown.getCause();
        Throwable copy = new Throwable(
                redaction.apply(thrown.toString()),
                cause == null || depth == DEEPEST_CAUSE ? null : copy(cause, depth + 1));
        copy.setStackTrace(thrown.getStackTrace());
        return copy;
    }
}
