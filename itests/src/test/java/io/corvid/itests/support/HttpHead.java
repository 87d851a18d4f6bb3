package io.corvid.itests.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** What comes before the body of an HTTP/1.1 request or response. The headers' names are in lower case. */
record HttpHead(String firstLine, Map<String, String> headers) {
    static HttpHead read(InputStream in) throws IOException {
        String firstLine = line(in);
        Map<String, String> headers = new LinkedHashMap<>();
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            String[] nameAndValue = line.split(":", 2);
            headers.merge(nameAndValue[0].toLowerCase(Locale.ROOT), nameAndValue[1].strip(), (a, b) -> a + "," + b);
        }
        return new HttpHead(firstLine, headers);
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    int contentLength() {
        return Integer.parseInt(headers.getOrDefault("content-length", "0"));
    }

    /** With this in place of its own {@code Connection} header. */
    byte[] bytes(String connection) {
        Map<String, String> all = new LinkedHashMap<>(headers);
        all.put("connection", connection);
        StringBuilder text = new StringBuilder(firstLine).append("\r\n");
        all.forEach(
                (name, value) -> text.append(name).append(": ").append(value).append("\r\n"));
        return text.append("\r\n").toString().getBytes(ISO_8859_1);
    }
}
