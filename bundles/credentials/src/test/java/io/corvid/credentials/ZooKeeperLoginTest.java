package io.corvid.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ZooKeeperLoginTest {
    @Test
    void whatWasQuotedComesBackWhole() throws IOException {
        String odd = "C:\\keys\\\"one\"; it's\n";

        assertThat(ZooKeeperLogin.parse(Jaas.keytabLogin(odd, "kafka/a@B"))
                        .getOptions()
                        .get("keyTab"))
                .isEqualTo(odd);
    }

    @Test
    void aMalformedLoginIsRefusedAndNotRepeated() {
        assertThatThrownBy(() -> ZooKeeperLogin.parse("Module required password=\"planted;"))
                .hasMessageContaining(ZooKeeperLogin.KEY)
                .hasMessageNotContaining("planted");
    }
}
