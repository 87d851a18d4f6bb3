/** One run of the worker: its settings, its identities and its herder. */
@NullMarked
package io.corvid.connect.worker;

import org.jspecify.annotations.NullMarked;
