package io.corvid.kafka.tiered;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.errors.KafkaStorageException;
import org.apache.kafka.server.log.remote.storage.LogSegmentData;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata.CustomMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteResourceNotFoundException;
import org.apache.kafka.server.log.remote.storage.RemoteStorageException;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager.IndexType;
import org.jspecify.annotations.Nullable;

/**
 * The manager that the engine holds from its start. It hands each call to the one of the moment, and to the next if
 * that one leaves meanwhile. It is in this bundle because Kafka looks for the class beside its own.
 */
public final class DelegatingStorageManager implements RemoteStorageManager {
    /** The setting that holds the {@link Source}. */
    public static final String SOURCE = "corvid.source";

    /** Where the managers come from. It is thread-safe. */
    public interface Source {
        String NONE = "No bundle serves tiered storage at present";

        /** Waits for a while if there is none. */
        RemoteStorageManager await() throws RemoteStorageException;

        boolean hasLeft(RemoteStorageManager manager);

        /** Whether a wait has been in vain, and none has come since. */
        boolean isOverdue();
    }

    private interface Call<T> {
        T on(RemoteStorageManager manager) throws RemoteStorageException;
    }

    private volatile @Nullable Source source;

    @Override
    public void configure(Map<String, ?> settings) {
        source = (Source) settings.get(SOURCE);
    }

    private Source source() {
        return requireNonNull(source);
    }

    private <T> T call(Call<T> call) throws RemoteStorageException {
        while (true) {
            RemoteStorageManager manager = source().await();
            try {
                return call.on(manager);
            } catch (RemoteStorageException | RuntimeException e) {
                if (!source().hasLeft(manager)) {
                    throw e;
                }
            }
        }
    }

    @Override
    public Optional<CustomMetadata> copyLogSegmentData(RemoteLogSegmentMetadata segment, LogSegmentData data)
            throws RemoteStorageException {
        return call(manager -> manager.copyLogSegmentData(segment, data));
    }

    @Override
    public void deleteLogSegmentData(RemoteLogSegmentMetadata segment) throws RemoteStorageException {
        // Kafka deletes a topic's segments on the thread that follows the cluster's metadata, partition by partition.
        if (source().isOverdue()) {
            throw new RemoteStorageException(Source.NONE);
        }
        call(manager -> {
            manager.deleteLogSegmentData(segment);
            return segment;
        });
    }

    @Override
    public InputStream fetchLogSegment(RemoteLogSegmentMetadata segment, int start) throws RemoteStorageException {
        return new Reading(manager -> manager.fetchLogSegment(segment, start));
    }

    @Override
    public InputStream fetchLogSegment(RemoteLogSegmentMetadata segment, int start, int end)
            throws RemoteStorageException {
        return new Reading(manager -> manager.fetchLogSegment(segment, start, end));
    }

    @Override
    public InputStream fetchIndex(RemoteLogSegmentMetadata segment, IndexType type) throws RemoteStorageException {
        return new Reading(manager -> manager.fetchIndex(segment, type));
    }

    @Override
    public void close() {
        // Each manager is closed by its bundle.
    }

    /** Clients retry after this one. Any other reaches them as UNKNOWN_SERVER_ERROR, at which some give up. */
    private static KafkaStorageException retriable(Exception failure) {
        return new KafkaStorageException(failure.getMessage());
    }

    /** A stream that outlives the manager that opened it. */
    private final class Reading extends InputStream {
        private record Opened(RemoteStorageManager manager, InputStream in) {}

        private final Call<InputStream> opening;
        private Opened opened;
        private long position;

        Reading(Call<InputStream> opening) throws RemoteResourceNotFoundException {
            this.opening = opening;
            try {
                opened = open();
            } catch (RemoteResourceNotFoundException e) {
                throw e;
            } catch (RemoteStorageException e) {
                throw retriable(e);
            }
        }

        private Opened open() throws RemoteStorageException {
            return call(manager -> new Opened(manager, opening.on(manager)));
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            try {
                int count = readOrMoveOn(into, offset, length);
                position += Math.max(0, count);
                return count;
            } catch (IOException | RemoteStorageException e) {
                throw retriable(e);
            }
        }

        private int readOrMoveOn(byte[] into, int offset, int length) throws IOException, RemoteStorageException {
            try {
                return opened.in().read(into, offset, length);
            } catch (IOException | RuntimeException e) {
                if (!source().hasLeft(opened.manager())) {
                    throw e;
                }
            }
            opened.in().close();
            opened = open();
            opened.in().skipNBytes(position);
            return readOrMoveOn(into, offset, length);
        }

        @Override
        public void close() throws IOException {
            opened.in().close();
        }
    }
}
