package io.corvid.itests.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Program;
import java.util.List;

/**
 * A switch with a network namespace for each host. This JVM sits on the switch. All of it lives inside the namespaces
 * that {@code itests/chaos} makes, which have no way out, so the machine's own network is never touched.
 */
final class Lan {
    static final String CLIENTS = address(254);

    private static final String SWITCH = "switch";

    Lan(List<Integer> hosts) {
        assertThat(ProcessHandle.current().pid())
                .as("Start this with itests/chaos, which gives it namespaces of its own")
                .isOne();
        // Where ip keeps the names of namespaces.
        run("mount", "-t", "tmpfs", "tmpfs", "/run");
        run("ip", "link", "set", "lo", "up");
        run("ip", "link", "add", "name", SWITCH, "up", "type", "bridge");
        run("ip", "address", "add", CLIENTS + "/24", "dev", SWITCH);
        hosts.forEach(Lan::plugIn);
    }

    private static void plugIn(int host) {
        String name = namespace(host);
        run("ip", "netns", "add", name);
        run("ip", "link", "add", "name", name, "type", "veth", "peer", "name", "eth0", "netns", name);
        run("ip", "link", "set", name, "master", SWITCH, "up");
        run(on(host), "ip", "address", "add", address(host) + "/24", "dev", "eth0");
        run(on(host), "ip", "link", "set", "eth0", "up");
        run(on(host), "ip", "link", "set", "lo", "up");
    }

    static String address(int host) {
        return "10.77.0." + host;
    }

    /** What to put before a command, so that it runs on that host. */
    static List<String> on(int host) {
        return List.of("nsenter", "--net=/run/netns/" + namespace(host));
    }

    /** Packets between the host and these addresses vanish, with no reset. */
    void cut(int host, List<String> addresses) {
        String others = "{ " + String.join(", ", addresses) + " }";
        run(on(host), "nft", """
                table ip partition {
                  chain in { type filter hook input priority 0; ip saddr %s drop; }
                  chain out { type filter hook output priority 0; ip daddr %s drop; }
                }""".formatted(others, others));
    }

    void heal(int host) {
        run(on(host), "nft", "delete table ip partition");
    }

    private static String namespace(int host) {
        return "host" + host;
    }

    private static void run(Object... words) {
        Program.run(words).assertSucceeded();
    }
}
