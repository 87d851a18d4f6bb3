/** What any request to the console passes, and the files of its pages. */
@NullMarked
package io.corvid.console.web;

import org.jspecify.annotations.NullMarked;
