package io.corvid.connect.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import javax.crypto.spec.SecretKeySpec;
import org.apache.kafka.connect.runtime.SessionKey;
import org.junit.jupiter.api.Test;

class VouchersTest {
    private static final Clock NOW = Clock.fixed(Instant.parse("2027-01-31T15:00:00Z"), ZoneOffset.UTC);
    private static final URI LEADER = URI.create("https://leader:8083/");
    private static final Caller ALICE = new Caller("User:CN=alice.a", InetAddress.getLoopbackAddress());
    private static final Vouchers.Request REQUEST = request("PUT", "/connectors/c/config", "{}");

    private String key = "first";
    private final Vouchers leader = worker(LEADER, NOW);
    private final String voucher = worker(URI.create("https://other:8083/"), NOW)
            .issue(ALICE, LEADER, REQUEST)
            .orElseThrow();

    private static Vouchers.Request request(String method, String target, String body) {
        return new Vouchers.Request(method, target, body.getBytes(UTF_8));
    }

    private Vouchers worker(URI url, Clock clock) {
        Vouchers vouchers = new Vouchers(clock);
        vouchers.follow(url, () -> new SessionKey(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"), 0));
        return vouchers;
    }

    @Test
    void itNamesTheCallerOnce() {
        assertThat(leader.redeem(voucher, REQUEST)).contains(ALICE);
        assertThat(leader.redeem(voucher, REQUEST)).isEmpty();
    }

    @Test
    void itHoldsForNoOtherRequestWorkerOrTime() {
        assertThat(leader.redeem(voucher, request("PATCH", "/connectors/c/config", "{}")))
                .isEmpty();
        assertThat(leader.redeem(voucher, request("PUT", "/connectors/d/config", "{}")))
                .isEmpty();
        assertThat(leader.redeem(voucher, request("PUT", "/connectors/c/config", "{ }")))
                .isEmpty();
        assertThat(worker(URI.create("https://third:8083/"), NOW).redeem(voucher, REQUEST))
                .isEmpty();
        assertThat(worker(LEADER, Clock.offset(NOW, Duration.ofMinutes(6))).redeem(voucher, REQUEST))
                .isEmpty();
    }

    @Test
    void aChangedOrMalformedOneNamesNobody() {
        String root = Base64.getUrlEncoder().withoutPadding().encodeToString("User:root".getBytes(UTF_8));
        for (String forged : new String[] {
            voucher.replaceFirst("\\.[^.]*", "." + root), "2" + voucher.substring(1), "", "1.!.!.!.!.!"
        }) {
            assertThat(leader.redeem(forged, REQUEST)).isEmpty();
        }
    }

    @Test
    void itSurvivesOneRotationOfTheKeyAndNotTwo() {
        Vouchers later = worker(LEADER, NOW);
        leader.keys();
        later.keys();
        key = "second";
        assertThat(leader.redeem(voucher, REQUEST)).contains(ALICE);
        later.keys();
        key = "third";
        assertThat(later.redeem(voucher, REQUEST)).isEmpty();
    }
}
