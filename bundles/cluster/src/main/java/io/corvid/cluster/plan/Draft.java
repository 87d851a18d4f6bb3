package io.corvid.cluster.plan;

import io.corvid.cluster.state.Partition;
import java.util.BitSet;

/** One partition while it is planned. Brokers are numbered from 0 here. */
final class Draft {
    /** No other draft has it. */
    final int number;

    final Partition partition;
    final long size;
    final int topic;

    /** The preferred leader first. */
    final int[] brokers;

    /** The places among its brokers whose replicas may go elsewhere. */
    final BitSet movable = new BitSet();

    Draft(int number, Partition partition, long size, int topic, int[] brokers) {
        this.number = number;
        this.partition = partition;
        this.size = size;
        this.topic = topic;
        this.brokers = brokers;
    }

    /** Whether the plan may change it at all. */
    boolean isConcerned() {
        return !movable.isEmpty();
    }

    /** Negative if the broker has no replica of it. */
    int placeOf(int broker) {
        for (int place = 0; place < brokers.length; place++) {
            if (brokers[place] == broker) {
                return place;
            }
        }
        return -1;
    }
}
