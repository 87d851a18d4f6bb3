package io.corvid.serde.encrypted;

import io.corvid.serde.encrypted.DecryptionException.Reason;
import io.corvid.serde.encrypted.internal.Part;
import io.corvid.serde.encrypted.internal.Reading.Flaw;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Why bytes give no data, as it is known where the record is not. The message ends a sentence about them. */
final class Unreadable extends Exception {
    private static final long serialVersionUID = 1;

    private final Reason reason;
    private final transient List<String> keyIds;

    private Unreadable(Reason reason, String predicate, List<String> keyIds) {
        super(predicate, null, false, false);
        this.reason = reason;
        this.keyIds = keyIds;
    }

    static Unreadable of(Flaw flaw) {
        return switch (flaw) {
            case PLAINTEXT ->
                of(
                        Reason.PLAINTEXT,
                        flaw.predicate() + ". To read a topic that is partly plaintext, set " + Setting.ALLOW_PLAINTEXT
                                + "=true");
            case TRUNCATED -> of(Reason.TRUNCATED, flaw.predicate() + ". Have it sent again");
            case CHANGED -> of(Reason.CHANGED, flaw.predicate() + ", or is forged. Have it sent again");
            case LATER_VERSION -> of(Reason.LATER_VERSION, flaw.predicate() + ". Upgrade corvid-serde-encrypted");
        };
    }

    private static Unreadable of(Reason reason, String predicate) {
        return new Unreadable(reason, predicate, List.of());
    }

    static Unreadable changed() {
        return of(Flaw.CHANGED);
    }

    static Unreadable tooLarge(int limit) {
        return of(
                Reason.TOO_LARGE,
                "decompresses to more than " + limit + " bytes. If that is meant, raise " + Setting.MAX_DECOMPRESSED);
    }

    /**
     * The kind is what users call such a key, and the refusal is why a replaced keystore is not in use.
     */
    static Unreadable wrongKey(
            String kind, Collection<KeyId> wanted, Collection<KeyId> held, Optional<String> refusal) {
        List<String> ids = wanted.stream().map(KeyId::toString).toList();
        return new Unreadable(
                Reason.WRONG_KEY,
                "needs the " + kind + " with the id " + String.join(" or ", ids) + ", and this reader has "
                        + (held.isEmpty() ? "no " + kind : "only " + held)
                        + refusal.map(why -> ", because " + why).orElse("")
                        + ". Give it that key; if the key was destroyed, ReadableOffsets finds where to go on",
                ids);
    }

    DecryptionException in(Part part, String topic) {
        return new DecryptionException(
                reason, "A " + part.label() + " of topic " + topic + " " + getMessage() + ".", keyIds);
    }
}
