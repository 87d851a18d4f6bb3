package io.corvid.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.corvid.console.web.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class AuditCsvTest {
    @Property(seed = "8", tries = 500)
    void noCellBeginsAFormulaWhateverTheSeparatorAndNoTextIsLost(
            @ForAll @StringLength(max = 12) @Chars({'=', '+', '-', '@', '"', ',', ';', ' ', '\t', '\r', '\n', 'a', 'я'})
                    String name)
            throws IOException {
        String csv = new String(AuditCsv.of(List.of(Json.MAPPER.writeValueAsString(Map.of("subject", name)))), UTF_8);

        List<Map<String, String>> rows = new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .<Map<String, String>>readValues(csv.substring(1))
                .readAll();

        assertThat(rows).hasSize(1);
        assertThat(rows.get(0).get("subject").replace("'", "")).isEqualTo(name);
        assertThat(rows.get(0).get("subject").split("[;\t\r\n]")).noneMatch(cell -> cell.matches("[ \"]*[=+@-].*"));
    }
}
