package io.corvid.broker.engine.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a command accepts is read back the same, and a stored value that is no assignment closes its topic. */
class AssignmentFuzzTest implements FuzzTarget {
    private final Assignment closed = stored("");

    @Override
    public List<Input> seeds() {
        return Stream.of("schema", "schema-id,encrypted keys=true", "a.b x= y=größe")
                .map(text -> Input.of(Assignment.parse(text).toString()))
                .toList();
    }

    @Override
    public void check(Input input) throws Exception {
        String text = input.text();
        Budget budget = new Budget((64 << 10) + 200L * text.length());
        Optional<Assignment> parsed =
                budget.unlessRefused(IllegalArgumentException.class, () -> Assignment.parse(text));
        // On the command line a word may have spaces in it.
        List<String> words = List.of(text.split("\\|", -1));
        Optional<Assignment> typed = budget.unlessRefused(
                IllegalArgumentException.class, () -> Assignment.parse(words.get(0), words.subList(1, words.size())));

        assertThat(stored("1 " + text)).isEqualTo(parsed.orElse(closed));
        assertThat(stored(text).policies()).isNotEmpty();
        Stream.concat(parsed.stream(), typed.stream()).forEach(accepted -> {
            assertThat(stored(accepted.encode())).isEqualTo(accepted).isNotEqualTo(closed);
            assertThat(accepted.encode()).doesNotContain("$", "\n");
        });
    }

    private static Assignment stored(String value) {
        return Assignment.in(Map.of(Assignment.PREFIX + "orders", value)).get("orders");
    }
}
