package io.corvid.itests.chaos;

import io.corvid.itests.support.Poll;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Brings about one fault at a time, holds it, remedies it, and waits until the cluster is whole again. */
final class Nemesis {
    /** A cluster need not find a way round every fault: round one broken link, it may not. */
    private static final Duration LONGEST_HOLD = Duration.ofSeconds(45);

    private final Testbed testbed;
    private final Load load;
    private final History history;
    private final Failures failures;
    private final Upkeep upkeep;

    Nemesis(Testbed testbed, Load load, History history, Upkeep upkeep) {
        this.testbed = testbed;
        this.load = load;
        this.history = history;
        this.upkeep = upkeep;
        failures = new Failures(testbed);
    }

    Episode strike(Fault fault) {
        Random dice = new Random(fault.dice());
        Supplier<Harm> prepared = prepare(fault, dice);
        load.awaitServed();

        long began = history.now();
        Harm harm = prepared.get();
        if (!fault.kind().planned) {
            hold(dice.nextLong(3000, 6000));
        }
        long remedied = history.now();
        harm.remedy().run();
        testbed.awaitWhole();
        long recovered = history.now();
        testbed.restoreLeaders();
        load.awaitServed();
        long ended = history.now();
        harm.cleanUp().run();
        return new Episode(fault.kind(), harm.story(), began, remedied, recovered, ended);
    }

    /** For at least so long, and until clients are served in spite of it. */
    private void hold(long millis) {
        long since = history.now();
        Poll.eventually()
                .until(() -> load.isServedSince(since + millis) || history.now() > since + LONGEST_HOLD.toMillis());
    }

    private Supplier<Harm> prepare(Fault fault, Random dice) {
        Host any = testbed.hosts.get(dice.nextInt(testbed.hosts.size()));
        Host active = testbed.activeController();
        String core = Upkeep.CORES.get(fault.turn() % Upkeep.CORES.size());
        return switch (fault.kind()) {
            case KILL -> () -> failures.kill(testbed.except(active).get(dice.nextInt(2)));
            case LOST_CONTROLLER -> () -> failures.kill(active);
            case PAUSE -> () -> failures.pause(any);
            case PARTITION -> () -> failures.partition(any, fault.turn());
            case FULL_DISK -> () -> failures.fillDisk(any);
            case DAMAGED_SEGMENT -> () -> failures.damageSegment(dice);
            case SKEWED_CLOCK -> {
                Clock clock = failures.giveOwnClock(any);
                yield () -> failures.skew(any, clock, dice);
            }
            case COLLECTOR_DOWN -> failures::stopCollector;
            case COMBINED -> () -> combine(any, fault.turn(), dice);
            case PLUGIN_SWAP ->
                () -> upkeep.swapPlugins(
                        testbed.hosts, List.of(Upkeep.PLUGINS.get(fault.turn() % Upkeep.PLUGINS.size())));
            case CORE_SWAP -> () -> upkeep.swapCore(any, core);
            case JOINT_SWAP -> () -> upkeep.swapJointly(any, core, somePlugins(3, dice));
            case ROLLING_UPDATE -> upkeep::roll;
        };
    }

    private Harm combine(Host victim, int turn, Random dice) {
        Harm collector = failures.stopCollector();
        Harm node = switch (turn % 3) {
            case 0 -> failures.partition(victim, dice.nextInt(2));
            case 1 -> failures.kill(victim);
            default -> failures.pause(victim);
        };
        return collector.and(node).and(upkeep.swapPlugins(testbed.except(victim), somePlugins(1, dice)));
    }

    private static List<String> somePlugins(int count, Random dice) {
        return dice.ints(0, Upkeep.PLUGINS.size())
                .distinct()
                .limit(count)
                .mapToObj(Upkeep.PLUGINS::get)
                .toList();
    }
}
