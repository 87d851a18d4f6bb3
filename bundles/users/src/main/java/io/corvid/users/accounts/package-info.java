/** The cluster's HTTP users, their roles in the console, and their sessions. */
@Export
@Version("1.0.0")
@NullMarked
package io.corvid.users.accounts;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
