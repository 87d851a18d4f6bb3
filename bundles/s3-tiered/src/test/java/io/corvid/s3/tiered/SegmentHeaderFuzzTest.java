package io.corvid.s3.tiered;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import java.util.List;

/** A header is refused, or is written back alike and describes chunks that fill an object with no hole. */
class SegmentHeaderFuzzTest implements FuzzTarget {
    @Override
    public List<Input> seeds() {
        return List.of(Input.of(new Layout(List.of(2 * Layout.CHUNK, 8, 12, Layout.ABSENT, 10, 5)).header()));
    }

    @Override
    public void check(Input input) {
        byte[] header = input.rest();
        Layout layout = Layout.parse(header).orElse(null);
        if (layout == null) {
            return;
        }

        assertThat(layout.header()).isEqualTo(header);
        assertThat(layout.firstIndexChunk()).isBetween(0, layout.chunks());
        for (int section = 0; section < layout.lengths().size(); section++) {
            int length = layout.lengths().get(section);
            assertThat(layout.start(section + 1) - layout.start(section))
                    .isEqualTo(length == Layout.ABSENT ? 0 : length);
        }
        for (int chunk : List.of(0, layout.firstIndexChunk(), layout.chunks() - 1)) {
            if (chunk >= 0 && chunk < layout.chunks()) {
                assertThat(layout.lengthOf(chunk)).isBetween(1, Layout.CHUNK);
                assertThat(layout.placeOf(chunk + 1) - layout.placeOf(chunk))
                        .isEqualTo(layout.lengthOf(chunk) + Layout.CHECKSUM);
            }
        }
    }
}
