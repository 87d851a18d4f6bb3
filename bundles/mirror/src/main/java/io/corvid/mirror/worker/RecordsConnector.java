package io.corvid.mirror.worker;

import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.mirror.MirrorSourceConnector;

/** MirrorMaker's connector, which finds the topics and makes them on the target, with tasks that leave a trail. */
public final class RecordsConnector extends MirrorSourceConnector {
    @Override
    public Class<? extends Task> taskClass() {
        return RecordsTask.class;
    }
}
