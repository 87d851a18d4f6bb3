package io.corvid.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Commands about what a topic's records must be like. The broker core carries them out. */
@Command(name = "policy", description = "Have the brokers check a topic's records before they store them.")
final class PolicyCommand extends Corvid.Group {
    private static final List<String> STRATEGIES = List.of("topic", "record", "topic-record");
    private static final List<String> OPTIONS_WITH_FLAGS = List.of("keys", "strategy", "key-strategy");

    /** What a topic's policies are told. */
    static final class Options {
        @Option(names = "--keys", description = "Check keys as well as values. A record with no key passes.")
        boolean keys;

        @Option(
                names = "--strategy",
                paramLabel = "NAME",
                description = "How a value's subject is named: topic, record or topic-record. Give the one that the"
                        + " producers use. Default: topic.")
        @Nullable
        String strategy;

        @Option(
                names = "--key-strategy",
                paramLabel = "NAME",
                description = "Like --strategy, for keys. It implies --keys.")
        @Nullable
        String keyStrategy;

        @Option(
                names = "--option",
                paramLabel = "KEY=VALUE",
                description = "An option for a plugin's policy. It sees the other flags as the options keys, "
                        + "strategy and key-strategy.")
        List<String> others = new ArrayList<>();

        /** Each is {@code KEY=VALUE}. */
        List<String> words() {
            for (String option : others) {
                String key = option.split("=", 2)[0].strip().toLowerCase(Locale.ROOT);
                if (OPTIONS_WITH_FLAGS.contains(key)) {
                    throw new Failure("Give " + key + " as --" + key + ", and not with --option.");
                }
            }
            List<String> words = new ArrayList<>(others);
            if (keys || keyStrategy != null) {
                words.add("keys=true");
            }
            if (strategy != null) {
                words.add("strategy=" + known(strategy));
            }
            if (keyStrategy != null) {
                words.add("key-strategy=" + known(keyStrategy));
            }
            return words;
        }

        private static String known(String typed) {
            String strategy = typed.strip().toLowerCase(Locale.ROOT);
            if (!STRATEGIES.contains(strategy)) {
                throw new Failure(
                        "There is no strategy \"" + typed + "\". There is: " + String.join(", ", STRATEGIES) + ".");
            }
            return strategy;
        }
    }

    @Command(description = "Replace a topic's policies. Fails unless every live broker confirms it.")
    void set(
            @Parameters(paramLabel = "TOPIC") String topic,
            @Parameters(
                            paramLabel = "POLICY",
                            description = "schema-id, schema, encrypted or a plugin's; several with commas.")
                    String policies,
            @Mixin Options options) {
        List<String> words = new ArrayList<>(List.of("policy", "set", topic, policies));
        words.addAll(options.words());
        target().node().run(words.toArray(String[]::new));
    }

    @Command(
            description = "Let a topic take any record again. Fails unless every live broker confirms it, also "
                    + "if it had no policy.")
    void unset(@Parameters(paramLabel = "TOPIC") String topic) {
        target().node().run("policy", "unset", topic);
    }

    @Command(description = "List each topic's policies and options, and how many batches this node has refused.")
    void list(@Mixin Format format) {
        target().node().report(format, "policy", "list");
    }
}
