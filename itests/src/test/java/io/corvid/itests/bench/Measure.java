package io.corvid.itests.bench;

import java.util.OptionalDouble;

/** What the comparison reports. A target is the least gain over stock Kafka at its defaults that is aimed for. */
enum Measure {
    SMALL_CPU("Small produce, 1 client", Unit.CPU_PER_MILLION, 2),
    CROWD_CPU("Small produce, 32 clients", Unit.CPU_PER_MILLION, 2.5),
    PRODUCE_CPU("Bulk produce", Unit.CPU_PER_GB),
    CONSUME_CPU("Bulk consume", Unit.CPU_PER_GB, 2),
    LEADER_CPU("Reference, acks=1", Unit.CPU_PER_GB, 1.3),
    REPLICAS_CPU("Reference, acks=all", Unit.CPU_PER_GB, 1.3),
    SASL_SMALL_CPU("SASL_SSL: small produce", Unit.CPU_PER_MILLION),
    SASL_PRODUCE_CPU("SASL_SSL: bulk produce", Unit.CPU_PER_GB),
    SASL_CONSUME_CPU("SASL_SSL: bulk consume", Unit.CPU_PER_GB),
    SMALL_RATE("Small produce, 1 client", Unit.REQUESTS),
    CROWD_RATE("Small produce, 32 clients", Unit.REQUESTS),
    PRODUCE_RATE("Bulk produce", Unit.MEGABYTES),
    CONSUME_RATE("Bulk consume", Unit.MEGABYTES),
    LEADER_RATE("Reference, acks=1", Unit.MEGABYTES),
    REPLICAS_RATE("Reference, acks=all", Unit.MEGABYTES),
    SASL_SMALL_RATE("SASL_SSL: small produce", Unit.REQUESTS),
    SASL_PRODUCE_RATE("SASL_SSL: bulk produce", Unit.MEGABYTES),
    SASL_CONSUME_RATE("SASL_SSL: bulk consume", Unit.MEGABYTES),
    STEADY_P99("1,000 requests a second", Unit.P99),
    NEIGHBOUR_P99("The same, with a neighbour", Unit.P99),
    MEMORY("One node", Unit.MEMORY, 1 / 1.15),
    CLUSTER_MEMORY("Each of three nodes", Unit.MEMORY, 1 / 1.15),
    COLD_START("Format and start", Unit.SECONDS, 1),
    RESTART("Restart (Corvid's core)", Unit.SECONDS);

    /** What a figure counts. */
    enum Unit {
        CPU_PER_MILLION("CPU s/million"),
        CPU_PER_GB("CPU s/GB"),
        REQUESTS("requests/s"),
        MEGABYTES("MB/s"),
        P99("p99, ms"),
        MEMORY("resident MB"),
        SECONDS("s");

        final String label;

        Unit(String label) {
            this.label = label;
        }

        boolean isRate() {
            return this == REQUESTS || this == MEGABYTES;
        }

        boolean isCpu() {
            return this == CPU_PER_MILLION || this == CPU_PER_GB;
        }
    }

    final String label;
    final Unit unit;

    /** Without one, Corvid is only to be no worse, beyond the spread of the rounds. */
    final OptionalDouble target;

    Measure(String label, Unit unit) {
        this(label, unit, OptionalDouble.empty());
    }

    Measure(String label, Unit unit, double target) {
        this(label, unit, OptionalDouble.of(target));
    }

    Measure(String label, Unit unit, OptionalDouble target) {
        this.label = label;
        this.unit = unit;
        this.target = target;
    }
}
