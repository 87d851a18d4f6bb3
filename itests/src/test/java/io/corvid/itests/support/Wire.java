package io.corvid.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceDataCollection;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.CreateTopicsRequest;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.ProduceResponse;
import org.apache.kafka.common.requests.RequestHeader;

/** A client that writes Kafka's protocol by hand, for what real clients refuse to do. */
public final class Wire implements AutoCloseable {
    private static final short PRODUCE_VERSION = 9;
    private static final short FETCH_VERSION = 12;

    private final Socket socket;
    private final Queue<RequestHeader> awaited = new ConcurrentLinkedQueue<>();
    private String clientId;
    private int correlationId;

    public Wire(Socket socket) {
        this.socket = socket;
        Unchecked.run(() -> {
            socket.setSoTimeout(60_000);
            // Else a request of several TLS records waits 40 ms for an acknowledgement.
            socket.setTcpNoDelay(true);
        });
    }

    public static Wire to(int port) {
        return new Wire(Unchecked.get(() -> new Socket("127.0.0.1", port)));
    }

    public static Wire to(Server server, String listener) {
        int port = server.properties().port(listener);
        return listener.equals("SSL") ? new Wire(Certificates.CLIENT.connect(port)) : to(port);
    }

    /** Waits until the server lists a broker, which it does once it takes requests. */
    public static void awaitServing(Server server, String listener) {
        Poll.eventually().ignoreException(IllegalStateException.class).until(() -> {
            assertThat(server.process().isAlive()).as(server.process()::output).isTrue();
            // Preparing a TLS client takes CPU from the server that is being timed.
            if (!Ports.isOpen(server.properties().port(listener))) {
                return false;
            }
            try (Wire wire = to(server, listener)) {
                return !wire.<MetadataResponse>call(metadata()).brokers().isEmpty();
            }
        });
    }

    public static MetadataRequest metadata() {
        return new MetadataRequest.Builder(List.of(), false).build((short) 9);
    }

    public static MemoryRecords batch(String value) {
        return MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(value.getBytes(UTF_8)));
    }

    /** The batches are for the partitions 0, 1 and so on. */
    public static ProduceRequest produce(String topic, int acks, MemoryRecords... batches) {
        TopicProduceData data = new TopicProduceData().setName(topic);
        for (int i = 0; i < batches.length; i++) {
            data.partitionData().add(new PartitionProduceData().setIndex(i).setRecords(batches[i]));
        }
        return new ProduceRequest(
                new ProduceRequestData()
                        .setAcks((short) acks)
                        .setTimeoutMs(60_000)
                        .setTopicData(
                                new TopicProduceDataCollection(List.of(data).iterator())),
                PRODUCE_VERSION);
    }

    public static FetchRequest fetch(String topic, long offset, int bytes, int waitMillis) {
        FetchRequest.PartitionData from =
                new FetchRequest.PartitionData(Uuid.ZERO_UUID, offset, -1, bytes, Optional.empty());
        return FetchRequest.Builder.forConsumer(
                        FETCH_VERSION, waitMillis, 1, Map.of(new TopicPartition(topic, 0), from))
                .setMaxBytes(bytes)
                .build(FETCH_VERSION);
    }

    /** Until this is called, the client id is null. */
    public Wire as(String id) {
        clientId = id;
        return this;
    }

    /** The request's frame. Its reply, if it has one, is expected next in order. */
    public byte[] frame(AbstractRequest request) {
        RequestHeader header = new RequestHeader(
                new RequestHeaderData()
                        .setRequestApiKey(request.apiKey().id)
                        .setRequestApiVersion(request.version())
                        .setClientId(clientId)
                        .setCorrelationId(correlationId++),
                request.apiKey().requestHeaderVersion(request.version()));
        if (!(request instanceof ProduceRequest produce && produce.acks() == 0)) {
            awaited.add(header);
        }
        ByteBuffer body = request.serializeWithHeader(header);
        return ByteBuffer.allocate(Integer.BYTES + body.remaining())
                .putInt(body.remaining())
                .put(body)
                .array();
    }

    /** Sends the requests in one write. */
    public Wire send(List<? extends AbstractRequest> requests) {
        ByteArrayOutputStream frames = new ByteArrayOutputStream();
        requests.forEach(request -> frames.writeBytes(frame(request)));
        return write(frames.toByteArray());
    }

    public Wire write(byte[] bytes) {
        Unchecked.run(() -> socket.getOutputStream().write(bytes));
        return this;
    }

    /** Fails unless the reply is that of the oldest open request. */
    @SuppressWarnings("unchecked")
    public <T extends AbstractResponse> T receive() {
        return Unchecked.get(() -> {
            DataInputStream in = new DataInputStream(socket.getInputStream());
            byte[] reply = new byte[in.readInt()];
            in.readFully(reply);
            return (T) AbstractResponse.parseResponse(ByteBuffer.wrap(reply), awaited.remove());
        });
    }

    public <T extends AbstractResponse> T call(AbstractRequest request) {
        return send(List.of(request)).receive();
    }

    /** What becomes of one record. */
    public Errors write(String topic) {
        return onlyError(call(produce(topic, 1, batch("x"))));
    }

    /** The next reply's answer for each partition of a Produce, in their order. */
    public List<PartitionProduceResponse> answers() {
        return this.<ProduceResponse>receive().data().responses().iterator().next().partitionResponses().stream()
                .sorted(Comparator.comparing(PartitionProduceResponse::index))
                .toList();
    }

    /** What becomes of one batch. */
    public PartitionProduceResponse offer(String topic, MemoryRecords batch) {
        return send(List.of(produce(topic, 1, batch))).answers().get(0);
    }

    /** What becomes of a request for a topic with one partition. */
    public Errors create(String topic) {
        CreateTopicsRequestData request = new CreateTopicsRequestData().setTimeoutMs(60_000);
        request.topics()
                .add(new CreateTopicsRequestData.CreatableTopic()
                        .setName(topic)
                        .setNumPartitions(1)
                        .setReplicationFactor((short) -1));
        return onlyError(call(new CreateTopicsRequest.Builder(request).build()));
    }

    private static Errors onlyError(AbstractResponse response) {
        return response.errorCounts().keySet().iterator().next();
    }

    /** Whether a Metadata request is answered; false if the connection is closed instead. */
    public boolean isServed() {
        try {
            return call(metadata()) != null;
        } catch (IllegalStateException e) {
            assertThat(e.getCause()).isInstanceOf(IOException.class).isNotInstanceOf(SocketTimeoutException.class);
            return false;
        }
    }

    /** Reads until the server closes the connection, and returns how many bytes came. */
    public long awaitClose() {
        long count = 0;
        byte[] buffer = new byte[64 << 10];
        try {
            for (int read = 0; read >= 0; read = socket.getInputStream().read(buffer)) {
                count += read;
            }
        } catch (SocketTimeoutException e) {
            throw new AssertionError("The server kept the connection open", e);
        } catch (IOException reset) {
            return count;
        }
        return count;
    }

    public Socket socket() {
        return socket;
    }

    /** Unlike {@link #close}, it does not wait for a write that is blocked. */
    public void reset() {
        Unchecked.run(() -> socket.setSoLinger(true, 0));
        close();
    }

    @Override
    public void close() {
        Unchecked.run(socket::close);
    }
}
