/** What commands read and print. */
@NullMarked
package io.corvid.transfer.report;

import org.jspecify.annotations.NullMarked;
