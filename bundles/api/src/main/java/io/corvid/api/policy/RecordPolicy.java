package io.corvid.api.policy;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Accepts or refuses records before they are appended. Publish it as a service, and {@code corvid policy set} can put
 * it on a topic. It then sees every record that any client produces there, tombstones included.
 *
 * <p>Calls overlap and must not block: answer {@link Verdict#later} instead. A record may be shown more than once, and
 * one that was accepted may yet not be stored. If a call throws, its batch is refused. If a batch takes over five
 * seconds, the call is interrupted and the producer is told to try again. While a topic's policy is missing, its
 * producers wait, and after ten seconds lose their connection.
 */
@ConsumerType
public interface RecordPolicy {
    /**
     * The optional service property that holds the name that users type. The default is the bundle's symbolic name.
     * When two services claim a name, Corvid's own or else the older one keeps it.
     */
    String NAME = "corvid.record.policy";

    Verdict check(ProducedRecord record);
}
