package io.corvid.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import org.bouncycastle.util.BigIntegers;

/** An issuer of OAuth tokens, whose keys and tokens are in files. */
public final class Tokens {
    private static final String ALLOWED = "org.apache.kafka.sasl.oauthbearer.allowed.urls";
    private static final String OAUTH = "org.apache.kafka.common.security.oauthbearer.";

    private final KeyPair pair =
            Unchecked.get(() -> KeyPairGenerator.getInstance("RSA").generateKeyPair());
    private final String keys = file("{\"keys\":[{\"kty\":\"RSA\",\"kid\":\"1\",\"e\":\"AQAB\",\"n\":\"%s\"}]}"
            .formatted(encode(BigIntegers.asUnsignedByteArray(((RSAPublicKey) pair.getPublic()).getModulus()))));

    public String keys() {
        return keys;
    }

    /** A client's settings, but for the protocol. Use them before the next call. */
    public Map<String, String> client(String subject, String issuer, String audience) {
        long now = Instant.now().getEpochSecond();
        String claims = "{\"iss\":\"%s\",\"aud\":\"%s\",\"sub\":\"%s\",\"iat\":%d,\"exp\":%d}"
                .formatted(issuer, audience, subject, now, now + 3600);
        String text =
                encode("{\"alg\":\"RS256\",\"kid\":\"1\"}".getBytes(UTF_8)) + "." + encode(claims.getBytes(UTF_8));
        String token = file(text + "."
                + encode(Unchecked.get(() -> {
                    Signature signature = Signature.getInstance("SHA256withRSA");
                    signature.initSign(pair.getPrivate());
                    signature.update(text.getBytes(UTF_8));
                    return signature.sign();
                })));
        System.setProperty(ALLOWED, token);
        return Map.of(
                "sasl.mechanism",
                "OAUTHBEARER",
                "sasl.jaas.config",
                OAUTH + "OAuthBearerLoginModule required;",
                "sasl.login.callback.handler.class",
                OAUTH + "OAuthBearerLoginCallbackHandler",
                "sasl.oauthbearer.token.endpoint.url",
                token);
    }

    private static String file(String content) {
        return "file:"
                + Unchecked.get(() -> Files.writeString(Project.scratch("token").resolve("file"), content));
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
