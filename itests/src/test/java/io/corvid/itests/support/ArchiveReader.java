package io.corvid.itests.support;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.luben.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/** Reads an archive with the bucket and docs/archive.md alone. It shares no code with the product. */
public record ArchiveReader(S3 s3, String archive) {
    /** The keys of a topic's objects of records, in order. */
    public List<String> objects(String topic) {
        return s3.keys("archives/" + archive + "/topics/" + topic + "/").stream()
                .filter(key -> key.endsWith(".records"))
                .toList();
    }

    public byte[] content(String key) {
        byte[] object = s3.get(key);
        String line = new String(object, 0, 26, US_ASCII);
        CRC32C crc = new CRC32C();
        crc.update(key.substring(("archives/" + archive + "/").length()).getBytes(UTF_8));
        crc.update(object, 26, object.length - 26);
        assertThat(line).isEqualTo("corvid-archive 1 %08x\n", crc.getValue());
        return Unchecked.get(() -> {
            try (InputStream frame = new ZstdInputStream(new ByteArrayInputStream(object, 26, object.length - 26))) {
                return frame.readAllBytes();
            }
        });
    }

    public JsonNode survey() {
        return Unchecked.get(() -> new ObjectMapper().readTree(content("archives/" + archive + "/survey")));
    }

    public List<Raw> records(String topic) {
        List<Raw> records = new ArrayList<>();
        Map<Integer, Long> last = new HashMap<>();
        for (String key : objects(topic)) {
            int partition = Integer.parseInt(key.split("/")[5]);
            for (ByteBuffer in = ByteBuffer.wrap(content(key)); in.hasRemaining(); ) {
                long offset = in.getLong();
                Raw record = Raw.of(
                        partition,
                        in.getLong(),
                        bytes(in),
                        bytes(in),
                        IntStream.range(0, in.getInt())
                                .<Header>mapToObj(any -> new RecordHeader(new String(bytes(in), UTF_8), bytes(in)))
                                .toList());
                if (offset > last.getOrDefault(partition, -1L)) {
                    last.put(partition, offset);
                    records.add(record);
                }
            }
        }
        return records.stream().sorted(Comparator.comparingInt(Raw::partition)).toList();
    }

    private static byte[] bytes(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0) {
            return null;
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
