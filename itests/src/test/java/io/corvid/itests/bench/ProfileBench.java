package io.corvid.itests.bench;

import static java.util.stream.Collectors.joining;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Unchecked;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Says where Corvid's CPU goes under each load that has a target, by async-profiler. */
public final class ProfileBench {
    /** A sample belongs to the innermost frame that one of these finds. The JDK's own are charged to their caller. */
    private static final Map<String, Pattern> OWNERS = new LinkedHashMap<>();

    static {
        OWNERS.put(
                "Cipher",
                Pattern.compile("aes|gcm|bssl::|^SSL_|^EVP_|^CRYPTO_|tcnative|com/sun/crypto|sun/security/ssl"));
        OWNERS.put(
                "Kernel",
                Pattern.compile("^_*(libc_|GI_+)?(p?read|p?write|send|recv|epoll_|futex|pthread_cond|syscall|eventfd)"
                        + "|^Unsafe_(Park|Unpark)|^Java_sun_nio_|^netty_(unix|epoll)"));
        OWNERS.put("Kafka", Pattern.compile("^(kafka|org/apache/kafka|com/yammer|scala)/"));
        OWNERS.put("Netty", Pattern.compile("^io/netty/"));
        OWNERS.put("Corvid", Pattern.compile("^io/corvid/"));
        OWNERS.put("JVM", Pattern.compile("^(thread_native_entry|start_thread|java/lang/Thread\\.run)"));
    }

    private final double scale;
    private final List<String> lines = new ArrayList<>();

    ProfileBench(double scale) {
        this.scale = scale;
    }

    public static void main(String[] arguments) {
        new ProfileBench(1).run().forEach(System.out::println);
        System.out.println("The stacks are in itests/target/work/profile-*.");
    }

    List<String> run() {
        lines.add("| Work | Samples | " + String.join(" | ", OWNERS.keySet()) + " |");
        lines.add("|---".repeat(OWNERS.size() + 2) + "|");
        try (Rig rig = new Rig(Side.CORVID, 1).admitClients()) {
            Workloads load = new Workloads(rig, scale, (measure, value) -> {});
            Clients clients = rig.byCertificate();
            profile(rig, Measure.SMALL_CPU, () -> load.small(clients, 1, Measure.SMALL_CPU, Measure.SMALL_RATE));
            profile(
                    rig,
                    Measure.CROWD_CPU,
                    () -> load.small(clients, Workloads.CONNECTIONS, Measure.CROWD_CPU, Measure.CROWD_RATE));
            profile(
                    rig,
                    Measure.PRODUCE_CPU,
                    () -> rig.withTopic(1, Map.of(), topic -> load.produce(clients, topic, 1)));
            rig.withTopic(1, Map.of(), topic -> {
                load.produce(clients, topic, 1);
                profile(rig, Measure.CONSUME_CPU, () -> load.consume(clients, topic));
            });
        }
        try (Rig rig = new Rig(Side.CORVID, 3).admitClients()) {
            Workloads load = new Workloads(rig, scale, (measure, value) -> {});
            profile(rig, Measure.LEADER_CPU, () -> load.reference("1", Measure.LEADER_CPU, Measure.LEADER_RATE));
            profile(
                    rig,
                    Measure.REPLICAS_CPU,
                    () -> load.reference("all", Measure.REPLICAS_CPU, Measure.REPLICAS_RATE));
        }
        return lines;
    }

    private void profile(Rig rig, Measure measure, Runnable work) {
        for (int i = 0; i < 3 * scale; i++) {
            work.run();
        }
        Profile profile = Unchecked.get(() -> Profile.of(rig.first().process().pid(), work));
        long all = profile.samples(stack -> true);
        lines.add(OWNERS.keySet().stream()
                .map(owner -> Math.round(
                                100.0 * profile.samples(stack -> ownerOf(stack).equals(owner)) / all) + "%")
                .collect(joining(" | ", "| " + measure.label + " | " + all + " | ", " |")));
    }

    private static String ownerOf(String stack) {
        String[] frames = stack.split(";");
        for (int i = frames.length - 1; i >= 0; i--) {
            for (Map.Entry<String, Pattern> owner : OWNERS.entrySet()) {
                if (owner.getValue().matcher(frames[i]).find()) {
                    return owner.getKey();
                }
            }
        }
        return "JVM";
    }
}
