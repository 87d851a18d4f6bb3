package io.corvid.mirror.guard;

import static java.util.Objects.requireNonNull;

import io.corvid.transfer.journal.Shelf;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to do about one topic's record policies. The source has checked only the records that came after it set them,
 * and the target would refuse the others. So they wait until the mirror is past what the topic held at the time.
 */
enum PolicyStep {
    NOTHING,
    /** They were set, and that was not noted. */
    CONFIRM,
    /** The target has policies of its own, which stay. */
    LEAVE_OWN,
    /** Take off what the flow has set, if anything, and forget it. */
    WITHDRAW,
    /** Take off what the flow has set, if anything, and note the source's ends. */
    BEGIN_WAITING,
    /** Set them once the mirror is past those ends. */
    WAIT;

    static final Shelf<Noted> SHELF = new Shelf<>("policy", Noted.class);

    /** What the flow knows of a source's policies. The ends are by partition. */
    public record Noted(String policies, List<Long> ends, boolean set) {}

    static PolicyStep of(@Nullable String onSource, @Nullable String onTarget, @Nullable Noted noted) {
        boolean ours = noted != null && noted.policies().equals(onTarget);
        if (onTarget != null && onTarget.equals(onSource)) {
            return ours && !requireNonNull(noted).set() ? CONFIRM : NOTHING;
        }
        if (onTarget != null && !ours) {
            return LEAVE_OWN;
        }
        if (onSource == null) {
            return noted == null ? NOTHING : WITHDRAW;
        }
        return noted != null && !noted.set() && noted.policies().equals(onSource) ? WAIT : BEGIN_WAITING;
    }
}
