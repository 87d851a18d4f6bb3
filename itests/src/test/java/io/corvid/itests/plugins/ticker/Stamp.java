package io.corvid.itests.plugins.ticker;

import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.transforms.Transformation;

/** A transformation in a bundle. It puts the version of its code before each value. */
public final class Stamp<R extends ConnectRecord<R>> implements Transformation<R> {
    @Override
    public R apply(R record) {
        String value = Ticker.VERSION + " " + record.value();
        return record.newRecord(
                record.topic(), record.kafkaPartition(), null, null, record.valueSchema(), value, record.timestamp());
    }

    @Override
    public ConfigDef config() {
        return new ConfigDef();
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
}
