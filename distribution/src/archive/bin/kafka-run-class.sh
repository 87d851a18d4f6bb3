#!/usr/bin/env bash
# Runs a class on Kafka's own jars and those in libs/.
set -eu
home=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=java-env.sh
. "$home/bin/java-env.sh"

add_options "${KAFKA_HEAP_OPTS:--Xmx512M} ${KAFKA_JVM_PERFORMANCE_OPTS:--XX:+UseG1GC -XX:MaxGCPauseMillis=20}"
java_options+=("-Dlog4j2.configurationFile=$home/config/tools-log4j2.properties")
add_options "${KAFKA_LOG4J_OPTS:-} ${KAFKA_OPTS:-}"

exec "$java" "${java_options[@]}" -cp "${CLASSPATH:+$CLASSPATH:}$home/clients/*:$home/tools/*:$home/libs/*" "$@"
