package io.corvid.console;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The console's keys. */
@ObjectClassDefinition(
        name = "Console",
        description = "See [the console](console.md#logging-in).",
        pid = ConsoleKeys.PID)
public @interface ConsoleKeys {
    String PID = "corvid.console";
    String USUAL_LISTENER = "http://127.0.0.1:8080";

    @AttributeDefinition(
            description = "Names by which people reach the node, with commas. IP addresses, `localhost`, and the hosts "
                    + "of the listener and of `advertised.listeners` need no entry. Any other `Host` gets status "
                    + "421.")
    String corvid_console_hosts() default "";

    @AttributeDefinition(description = "How long a login lasts.", min = "1000", max = "604800000")
    long corvid_console_session_ms() default 12 * 3_600_000;

    /** This and the next are the HTTP listener's own, from which the console tells how people may log in. */
    String corvid_http_listener() default USUAL_LISTENER;

    String corvid_http_authentication() default "";
}
