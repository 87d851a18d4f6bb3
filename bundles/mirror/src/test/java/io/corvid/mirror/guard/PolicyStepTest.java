package io.corvid.mirror.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyStepTest {
    @ParameterizedTest(name = "source {0}, target {1}, noted {2}, set {3}: {4}")
    @CsvSource(textBlock = """
                  ,       ,       , false, NOTHING
            schema,       ,       , false, BEGIN_WAITING
            schema,       , schema, false, WAIT
            schema, schema, schema, false, CONFIRM
            schema, schema, schema, true,  NOTHING
            schema, schema,       , false, NOTHING
            schema,       , schema, true,  BEGIN_WAITING
            other,  schema, schema, true,  BEGIN_WAITING
                  , schema, schema, true,  WITHDRAW
                  ,       , schema, false, WITHDRAW
                  , own,          , false, LEAVE_OWN
            schema, own,    schema, true,  LEAVE_OWN
            """)
    void theFlowTouchesOnlyWhatItHasSet(String source, String target, String noted, boolean set, PolicyStep step) {
        PolicyStep.Noted known = noted == null ? null : new PolicyStep.Noted(noted, List.of(5L), set);

        assertThat(PolicyStep.of(source, target, known)).isEqualTo(step);
    }
}
