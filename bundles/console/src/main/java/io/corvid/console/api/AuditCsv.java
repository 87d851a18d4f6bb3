package io.corvid.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.corvid.console.web.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Audit events as a table for a spreadsheet, in UTF-8 with the mark by which Excel knows that. */
final class AuditCsv {
    private static final List<String> COLUMNS = List.of(
            "/time",
            "/type",
            "/subject",
            "/data/principal",
            "/data/client",
            "/data/outcome",
            "/data/error",
            "/data/node",
            "/id",
            "/data");

    /** Where a spreadsheet might begin a cell, also one that takes another separator than the comma. */
    private static final Pattern FORMULA =
            Pattern.compile("(?<=^|[;\\t\\r\\n])(?=[\\s\\p{Z}\\p{Cf}\"]{0,99}[=+\\-@\\uFF1D\\uFF0B\\uFF0D\\uFF20])");

    private AuditCsv() {}

    static byte[] of(List<String> events) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write("\uFEFF".getBytes(UTF_8));
        try (SequenceWriter rows = new CsvMapper()
                .enable(CsvGenerator.Feature.ALWAYS_QUOTE_STRINGS)
                .writer(CsvSchema.emptySchema().withLineSeparator("\r\n"))
                .writeValues(bytes)) {
            rows.write(COLUMNS.stream()
                    .map(column -> column.substring(column.lastIndexOf('/') + 1))
                    .toList());
            for (String line : events) {
                JsonNode event = Json.MAPPER.readTree(line);
                rows.write(COLUMNS.stream().map(event::at).map(AuditCsv::cell).toList());
            }
        }
        return bytes.toByteArray();
    }

    private static String cell(JsonNode value) {
        return FORMULA.matcher(value.isContainerNode() ? value.toString() : value.asText(""))
                .replaceAll("'");
    }
}
