package io.corvid.cluster.state;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.corvid.api.cluster.Documents;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;

/** A value that is kept in a document, as {@code 1}, a space and JSON. The 1 is the version of this format. */
public record Stored<T>(Documents documents, String name, Class<T> type) {
    private static final String FORMAT = "1 ";
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    public Optional<T> read() throws IOException {
        String text = documents.read(name).orElse(null);
        if (text != null && !text.startsWith(FORMAT)) {
            throw new IOException("the document " + name + " was stored by a later release");
        }
        return text == null ? Optional.empty() : Optional.of(JSON.readValue(text.substring(FORMAT.length()), type));
    }

    public void write(T value) throws IOException {
        String text = FORMAT + JSON.writeValueAsString(value);
        documents.write(name, text);
        if (!documents.read(name).equals(Optional.of(text))) {
            throw new InterruptedIOException("this node has not seen its change arrive, or another has followed it");
        }
    }
}
