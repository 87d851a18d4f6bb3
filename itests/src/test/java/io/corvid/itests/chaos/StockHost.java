package io.corvid.itests.chaos;

import io.corvid.itests.support.Program;
import io.corvid.itests.support.StockKafka;
import java.util.List;

/** Apache Kafka as released, with StandardAuthorizer. */
final class StockHost extends Host {
    private final StockKafka kafka;

    StockHost(int id) {
        super(id);
        properties.set("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
        kafka = new StockKafka(StockKafka.CURRENT, properties);
    }

    @Override
    void format(String clusterId) {
        kafka.format(clusterId);
    }

    @Override
    void launchThrough(List<?> wrapper) {
        kafka.through(wrapper).launch();
    }

    /** It has no parts but the broker, which the replicas speak for. */
    @Override
    boolean isReady() {
        return process().isAlive();
    }

    @Override
    void stopInTurn() {
        process().terminate();
    }

    @Override
    Program process() {
        return kafka.process();
    }
}
