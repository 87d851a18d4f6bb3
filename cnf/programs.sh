# shellcheck shell=bash
# Sourced by the scripts that run a program from among the integration tests.

# shellcheck source=require.sh
. cnf/require.sh

build_tests() {
  mvn --batch-mode --quiet --threads 1C -Pitests -DskipTests clean package
}

# add_number --NAME NUMBER: adds it to the array `options`, as a system property.
add_number() {
  [[ ${2:-} =~ ^[0-9]{1,9}$ ]] || missing "A number after $1."
  options+=("-D${1#--}=$((10#$2))")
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
