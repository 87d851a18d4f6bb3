package io.corvid.itests.support;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs the archive's playbooks on hosts that are folders and loopback addresses of this machine. */
public final class Ansible implements AutoCloseable {
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    /** Root has the nodes run as another user, as a real installation does. No user is made on this machine. */
    public static final String USER = IS_ROOT ? "nobody" : System.getProperty("user.name");

    private final Path directory = Project.scratchForAll("ansible");
    private final Path playbooks = Archive.shared().home().resolve("ansible");
    private final Map<String, Object> variables = new TreeMap<>();
    private final Map<String, Map<String, Object>> hosts = new LinkedHashMap<>();
    private final Map<String, Map<String, Object>> groups = new TreeMap<>();
    private final Map<String, Object> settings =
            new TreeMap<>(Map.of("offsets.topic.num.partitions", 2, "group.initial.rebalance.delay.ms", 0));

    public Ansible() {
        set("ansible_connection", "local").set("ansible_python_interpreter", "{{ ansible_playbook_python }}");
        set("corvid_become", IS_ROOT)
                .set("corvid_user", USER)
                .set("corvid_group", Program.run("id", "-gn", USER).out().strip());
        set("corvid_archive", Archive.FILE)
                .set("corvid_java_home", System.getProperty("java.home"))
                .set("corvid_systemd", false);
        set("corvid_heap", "512M").set("corvid_environment", Map.of("KAFKA_JVM_PERFORMANCE_OPTS", Node.QUICK_JVM));
        set("corvid_open_files", 1024)
                .set("corvid_free_gigabytes", 1)
                .set("corvid_wait_seconds", 120)
                .set("corvid_settings", settings);
        String home = directory + "/{{ inventory_hostname }}";
        set("corvid_root", home + "/opt")
                .set("corvid_config_dir", home + "/etc")
                .set("corvid_data_dir", home + "/data")
                .set("corvid_unit_dir", home);
        set("corvid_http_listener", "http://{{ corvid_host }}:" + Ports.free());
        Stream.of("client", "controller", "internal", "peer", "zookeeper", "zookeeper_quorum", "zookeeper_election")
                .forEach(port -> set("corvid_" + port + "_port", Ports.free()));
    }

    public Ansible set(String variable, Object value) {
        variables.put(variable, value instanceof Path ? value.toString() : value);
        return this;
    }

    /** The content of {@code corvid_settings}. */
    public Map<String, Object> settings() {
        return settings;
    }

    /** Adds a host to groups such as {@code brokers}, and returns its variables. */
    public Map<String, Object> host(String name, int id, String... roles) {
        Map<String, Object> host =
                new TreeMap<>(Map.of("corvid_node_id", id, "corvid_host", "127.0.0." + (hosts.size() + 1)));
        hosts.put(name, host);
        Stream.of(roles)
                .forEach(role -> groups.computeIfAbsent("corvid_" + role, unused -> new LinkedHashMap<>())
                        .put(name, host));
        Unchecked.run(() -> Files.createDirectories(home(name)));
        return host;
    }

    public void dropFromInventory(String name) {
        groups.values().forEach(group -> group.remove(name));
    }

    public Path home(String host) {
        return directory.resolve(host);
    }

    public int port(String name) {
        return (int) variables.get("corvid_" + name + "_port");
    }

    /** The brokers' addresses for clients. */
    public String servers() {
        return groups.get("corvid_brokers").keySet().stream()
                .map(name -> hosts.get(name).get("corvid_host") + ":" + port("client"))
                .collect(joining(","));
    }

    public Result play(String playbook, Object... options) {
        Map<String, Object> children = new TreeMap<>();
        groups.forEach((name, members) -> children.put(name, Map.of("hosts", members)));
        Path inventory = directory.resolve("inventory.json");
        Unchecked.run(() -> new ObjectMapper()
                .writeValue(inventory.toFile(), Map.of("corvid", Map.of("vars", variables, "children", children))));
        return run("ansible-playbook", "-i", inventory, playbooks.resolve(playbook + ".yml"), List.of(options));
    }

    /** One of Ansible's programs, which keeps its files apart from the user's. */
    public Result run(Object... words) {
        Map<String, String> environment = Map.of(
                "ANSIBLE_CONFIG", playbooks.resolve("ansible.cfg").toString(),
                "ANSIBLE_HOME", directory.resolve("home").toString(),
                "ANSIBLE_REMOTE_TMP", directory.resolve("home/remote").toString(),
                "ANSIBLE_NOCOLOR", "1");
        return Program.start(environment, List.of(words)).finish(Duration.ofMinutes(15));
    }

    /** Runs the command that the playbooks put on a host. */
    public Result cli(String host, Object... words) {
        return Program.run(home(host).resolve("opt/corvid"), List.of(words));
    }

    /** The running nodes' process ids, by host. */
    public Map<String, Long> pids() {
        Map<String, Long> pids = new TreeMap<>();
        hosts.keySet()
                .forEach(host -> Program.nodesUnder(home(host)).forEach(process -> pids.put(host, process.pid())));
        return pids;
    }

    public String release(String host) {
        return Unchecked.get(() -> Files.readSymbolicLink(home(host).resolve("opt/current")))
                .getFileName()
                .toString();
    }

    /** The releases are deleted, since they are large. */
    @Override
    public void close() {
        Program.killNodesUnder(directory);
        hosts.keySet().forEach(host -> Program.run("rm", "-rf", home(host).resolve("opt/releases")));
    }
}
