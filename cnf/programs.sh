# shellcheck shell=bash
# Sourced by the scripts that run a program from among the integration tests.

build_tests() {
  mvn --batch-mode --quiet -Pitests -DskipTests clean package
}

# Sets the array `java` to a command that has the tests' classes, and knows where the archive is.
find_java() {
  local archive version
  archive=$(echo distribution/target/corvid-*.tar.gz)
  version=${archive#*corvid-}
  # shellcheck disable=SC2034
  java=("${JAVA_HOME:+$JAVA_HOME/bin/}java" -Dcorvid.root="$PWD" -Dcorvid.version="${version%.tar.gz}"
    -cp "$PWD/itests/target/test-classes:$(cat itests/target/classpath.txt)")
}
