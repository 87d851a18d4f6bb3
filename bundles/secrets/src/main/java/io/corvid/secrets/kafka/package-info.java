/** What applications and Kafka's tools name in {@code config.providers}. */
@NullMarked
package io.corvid.secrets.kafka;

import org.jspecify.annotations.NullMarked;
