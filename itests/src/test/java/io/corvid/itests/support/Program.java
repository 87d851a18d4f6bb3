package io.corvid.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A child process whose output goes to files. None outlives this JVM. */
public final class Program {
    private static final Path OUTPUT = Project.scratch("output");

    static {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
    }

    private final Process process;
    private final Path out = Unchecked.get(() -> Files.createTempFile(OUTPUT, "", ".out"));
    private final Path err = Path.of(out + ".err");

    private Program(Map<String, String> environment, List<?> command) {
        ProcessBuilder builder = new ProcessBuilder(
                        command.stream().map(Object::toString).toList())
                .directory(OUTPUT.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("KAFKA_.*|CORVID_.*|AWS_.*|WEED_.*|JMX_PORT"));
        // The AWS SDK would else look for credentials and a region at a metadata address.
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        process = Unchecked.get(builder::start);
    }

    /** Lists among the words are spread out. */
    public static Program start(Map<String, String> environment, Object... words) {
        return new Program(environment, flatten(List.of(words)).toList());
    }

    public static Result run(Object... words) {
        return start(Map.of(), words).finish();
    }

    /** The nodes that run from installations in a test's own directory. They need not be this JVM's children. */
    public static Stream<ProcessHandle> nodesUnder(Path directory) {
        return ProcessHandle.allProcesses()
                .filter(process ->
                        process.info().commandLine().orElse("").contains("-Dcorvid.home=" + directory + "/"));
    }

    public static void killNodesUnder(Path directory) {
        nodesUnder(directory).forEach(ProcessHandle::destroyForcibly);
        Poll.eventually().until(() -> nodesUnder(directory).findAny().isEmpty());
    }

    private static Stream<?> flatten(Object words) {
        return words instanceof List<?> list ? list.stream().flatMap(Program::flatten) : Stream.of(words);
    }

    public Program type(String input) {
        Unchecked.run(() -> process.getOutputStream().write(input.getBytes(UTF_8)));
        return this;
    }

    /** Ends its input and waits for it. */
    public Result finish() {
        return finish(Duration.ofMinutes(5));
    }

    public Result finish(Duration limit) {
        Unchecked.run(process.getOutputStream()::close);
        if (!Unchecked.get(() -> process.waitFor(limit.toSeconds(), TimeUnit.SECONDS))) {
            kill();
            throw new AssertionError("It did not end: " + output());
        }
        return new Result(process.exitValue(), read(out), read(err));
    }

    public String output() {
        return read(out) + read(err);
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public long pid() {
        return process.pid();
    }

    /** SIGTERM. */
    public Result terminate() {
        process.destroy();
        return finish();
    }

    /** SIGKILL. */
    public void kill() {
        Unchecked.run(() -> process.destroyForcibly().waitFor());
    }

    /** SIGSTOP. */
    public void pause() {
        run("kill", "-STOP", pid()).assertSucceeded();
    }

    /** SIGCONT. */
    public void resume() {
        run("kill", "-CONT", pid()).assertSucceeded();
    }

    /** Resident memory in bytes. */
    public long memory() {
        String line = read(Path.of("/proc/" + pid() + "/status"))
                .lines()
                .filter(each -> each.startsWith("VmRSS"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) << 10;
    }

    /** The TCP addresses that it listens on, as {@code host:port}. */
    public Set<String> listeningPorts() {
        Set<String> sockets = new HashSet<>();
        for (File descriptor : new File("/proc/" + pid() + "/fd").listFiles()) {
            try {
                sockets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
            } catch (IOException closedMeanwhile) {
                continue;
            }
        }
        return Stream.of("/proc/net/tcp", "/proc/net/tcp6")
                .flatMap(table -> read(Path.of(table)).lines())
                .map(row -> row.strip().split("\\s+"))
                .filter(columns -> columns[3].equals("0A") && sockets.contains("socket:[" + columns[9] + "]"))
                .map(columns -> address(columns[1].split(":")))
                .collect(Collectors.toSet());
    }

    /** The kernel prints an address as words in the machine's byte order. */
    private static String address(String[] hostAndPort) {
        ByteBuffer host = ByteBuffer.allocate(hostAndPort[0].length() / 2).order(ByteOrder.nativeOrder());
        for (int i = 0; host.hasRemaining(); i += 8) {
            host.putInt(HexFormat.fromHexDigits(hostAndPort[0], i, i + 8));
        }
        String name =
                Unchecked.get(() -> InetAddress.getByAddress(host.array())).getHostAddress();
        return name + ":" + HexFormat.fromHexDigits(hostAndPort[1]);
    }

    private static String read(Path file) {
        return new String(Unchecked.get(() -> Files.readAllBytes(file)), UTF_8);
    }
}
