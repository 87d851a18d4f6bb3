package io.corvid.itests.chaos;

import io.corvid.itests.support.Poll;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** The things that happen to a cluster unasked. */
final class Failures {
    private final Testbed testbed;

    Failures(Testbed testbed) {
        this.testbed = testbed;
    }

    Harm kill(Host host) {
        host.process().kill();
        return new Harm("killed " + host, host::launch);
    }

    Harm pause(Host host) {
        host.process().pause();
        return new Harm("paused " + host, host.process()::resume);
    }

    /** By turns: from everyone; from its peers only, so that clients reach a leader that is none; from one peer. */
    Harm partition(Host host, int turn) {
        List<String> peers = testbed.except(host).stream().map(Host::address).toList();
        List<String> lost = switch (turn % 3) {
            case 0 -> Stream.concat(peers.stream(), Stream.of(Lan.CLIENTS)).toList();
            case 1 -> peers;
            default -> peers.subList(0, 1);
        };
        testbed.lan.cut(host.id, lost);
        return new Harm("cut " + host + " off from " + lost, () -> testbed.lan.heal(host.id));
    }

    /** Kafka halts when its only log directory refuses a write. */
    Harm fillDisk(Host host) {
        host.disk.fill();
        Poll.eventually().until(() -> !host.process().isAlive());
        return new Harm("filled the disk of " + host, () -> {
            host.disk.free();
            host.launch();
        });
    }

    Harm damageSegment(Random dice) {
        List<TopicPartition> partitions = Testbed.partitions(Testbed.PLAIN);
        TopicPartition partition = partitions.get(dice.nextInt(partitions.size()));
        Host follower = testbed.except(testbed.leaderOf(partition)).get(dice.nextInt(2));
        boolean crashed = dice.nextBoolean();
        if (crashed) {
            follower.process().kill();
        } else {
            follower.stopInTurn();
            follower.disk.forgetCleanShutdown();
        }
        String damage = follower.disk.damage(partition, dice);
        return new Harm(
                "%s %s, whose last segment of %s is %s"
                        .formatted(crashed ? "killed" : "stopped", follower, partition, damage),
                follower::launch);
    }

    /** Only a process that starts with faketime's library can have its clock set, and that slows it. */
    Clock giveOwnClock(Host host) {
        Clock clock = new Clock();
        restart(host, clock.environment());
        return clock;
    }

    /** Less than an hour, past which Kafka refuses the records' timestamps, and the certificates are not yet valid. */
    Harm skew(Host host, Clock clock, Random dice) {
        Duration offset = Duration.ofMinutes(dice.nextInt(1, 50) * (dice.nextBoolean() ? 1L : -1L));
        clock.set(offset);
        return new Harm(
                "moved the clock of %s by %d min".formatted(host, offset.toMinutes()),
                () -> clock.set(Duration.ZERO),
                () -> restart(host, List.of()));
    }

    private void restart(Host host, List<String> environment) {
        host.stopInTurn();
        host.launch(environment);
        testbed.awaitWhole();
        testbed.restoreLeaders();
    }

    Harm stopCollector() {
        testbed.collector.close();
        return new Harm("stopped the collector", testbed.collector::start);
    }
}
