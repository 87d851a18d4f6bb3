package io.corvid.mirror.worker;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.utils.AppInfoParser;
import org.apache.kafka.connect.mirror.StockTask;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/** Connect's side of a {@link Copier}. */
public final class RecordsTask extends SourceTask {
    private volatile @Nullable StockTask stock;
    private @Nullable Copier copier;

    @Override
    public void start(Map<String, String> settings) {
        Desk desk = Desk.of(settings);
        StockTask started = new StockTask(settings, context);
        stock = started;
        copier = new Copier(desk, started, context.offsetStorageReader());
    }

    @Override
    public @Nullable List<SourceRecord> poll() throws InterruptedException {
        List<SourceRecord> records = requireNonNull(copier).poll();
        return records.isEmpty() ? null : records;
    }

    /** With no metadata, a transformation has dropped the record or its failure is tolerated. */
    @Override
    public void commitRecord(SourceRecord record, @Nullable RecordMetadata metadata) {
        ((Lane.Copy) record).settle(metadata);
    }

    @Override
    public void commit() {
        StockTask started = stock;
        if (started != null) {
            started.commit();
        }
    }

    /** Connect calls it on the thread that polls. */
    @Override
    public void stop() {
        try (StockTask started = stock) {
            if (copier != null) {
                copier.close();
            }
        }
    }

    @Override
    public String version() {
        return AppInfoParser.getVersion();
    }
}
