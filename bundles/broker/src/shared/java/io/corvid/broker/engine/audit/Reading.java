package io.corvid.broker.engine.audit;

import io.corvid.api.audit.Act;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.requests.AbstractResponse;

/**
 * What a request would change, and how to find in its response what became of each change.
 *
 * @param results one with no change of its key is ignored; a change with no result has the response's first error
 */
record Reading(Stream<Change> changes, Function<AbstractResponse, Stream<Result>> results) {
    /** For a request that only validates. */
    static Reading nothing() {
        return of(Stream.empty());
    }

    /** For a response that has one error for everything. */
    static Reading of(Stream<Change> changes) {
        return new Reading(changes, response -> Stream.empty());
    }

    static <R extends AbstractResponse> Reading of(
            Stream<Change> changes, Class<R> type, Function<R, Stream<Result>> results) {
        return new Reading(changes, response -> results.apply(type.cast(response)));
    }

    /** The change of one resource, with the key by which the response names it. */
    record Change(Object key, Act act) {
        static Change of(Act act) {
            return new Change(act.subject(), act);
        }

        static Change ofPartition(String topic, int partition, Act act) {
            return new Change(new TopicPartition(topic, partition), act.with("partition", partition));
        }
    }

    /** A change with several results, as a filter has that matched several ACLs, is an event for each. */
    record Result(Object key, short error, UnaryOperator<Act> detail) {
        Result(Object key, short error) {
            this(key, error, UnaryOperator.identity());
        }

        static Result ofPartition(String topic, int partition, short error) {
            return new Result(new TopicPartition(topic, partition), error);
        }
    }
}
