/** Who may do what: the contract of an authorizer, and the chain that asks them all. */
@Export
@NullMarked
@Version("1.1.0")
package io.corvid.api.access;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
