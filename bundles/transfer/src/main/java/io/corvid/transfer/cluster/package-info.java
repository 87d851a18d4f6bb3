/** Questions to a cluster through Kafka's clients, with failures in the user's terms. */
@NullMarked
package io.corvid.transfer.cluster;

import org.jspecify.annotations.NullMarked;
