# shellcheck shell=bash
# Sourced by the other scripts, with $home set. Finds a recent enough Java and sets $java and $java_options.

fail() {
  echo "corvid: $*" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null ||
  fail "Cannot run $java. Install Java 17 or later, and set JAVA_HOME to it or put it on the PATH."

# Reading the JDK's release file is quicker than starting a JVM to ask.
java_version=$(sed -n 's/^JAVA_VERSION="\(.*\)"/\1/p' "$(dirname "$(readlink -f "$(command -v "$java")")")/../release" 2>/dev/null ||
  "$java" -version 2>&1 | sed -n 's/.* version "\([^"]*\)".*/\1/p')
java_release=${java_version#1.}
java_release=${java_release%%[!0-9]*}
[ "${java_release:-0}" -ge 17 ] ||
  fail "Java 17 or later is needed, but $java is version ${java_version:-unknown}. Set JAVA_HOME to a newer one."

java_options=(-Djava.awt.headless=true)
if [ "$java_release" -ge 24 ]; then
  # The codecs and Netty use native code and sun.misc.Unsafe.
  java_options+=(--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow)
fi

# Kerberos's own tools honour this variable, and Java does not.
if [ -n "${KRB5_CONFIG:-}" ]; then
  java_options+=("-Djava.security.krb5.conf=$KRB5_CONFIG")
fi

# In the C locale, which service managers give, Java cannot open a path that is not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

# Adds the options in a variable. They are split at spaces, as by Kafka's scripts, but never taken for file patterns.
add_options() {
  local words
  read -r -d '' -a words <<<"$1" || true
  java_options+=(${words[@]+"${words[@]}"})
}
