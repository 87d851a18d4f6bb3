package io.corvid.itests.plugins.ticker;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.osgi.framework.FrameworkUtil;

/** A connector in a bundle. It counts into {@code topic}, with the version of its code before each number. */
public final class Ticker extends SourceConnector {
    static final String VERSION =
            FrameworkUtil.getBundle(Ticker.class).getVersion().toString();

    private Map<String, String> settings;

    @Override
    public void start(Map<String, String> given) {
        settings = given;
    }

    @Override
    public Class<? extends Task> taskClass() {
        return Counter.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int most) {
        return List.of(settings);
    }

    @Override
    public ConfigDef config() {
        return new ConfigDef();
    }

    @Override
    public String version() {
        return VERSION;
    }

    @Override
    public void stop() {}

    /** The task. */
    public static final class Counter extends SourceTask {
        private String topic;
        private long count;

        @Override
        public void start(Map<String, String> given) {
            topic = given.get("topic");
            Map<String, Object> offset = context.offsetStorageReader().offset(Map.of());
            count = offset == null ? 0 : (Long) offset.get("count");
        }

        @Override
        public List<SourceRecord> poll() throws InterruptedException {
            Thread.sleep(50);
            count++;
            return List.of(new SourceRecord(
                    Map.of(), Map.of("count", count), topic, Schema.STRING_SCHEMA, VERSION + " " + count));
        }

        @Override
        public String version() {
            return VERSION;
        }

        @Override
        public void stop() {}
    }
}
