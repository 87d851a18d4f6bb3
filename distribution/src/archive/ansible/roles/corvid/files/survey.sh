#!/usr/bin/env bash
# Prints what a host has, as JSON, and changes nothing.
# Usage: survey.sh ROOT CONFIG_DIR DATA_DIR LOG_DIR JAVA_HOME USER ADDRESS PORT...
set -u
root=$1 config=$2 data=$3 storage=$4 java=${5:+$5/bin/}java user=$6 address=$7
shift 7

truth() {
  if "$@" >/dev/null 2>&1 </dev/null; then echo true; else echo false; fi
}

release() {
  basename "$(readlink "$root/$1" || true)"
}

content() {
  if [ -f "$1" ]; then base64 <"$1" | tr -d '\n'; fi
}

# Of the file system on which the path is, or will be.
free_megabytes() {
  local path=$1
  until [ -e "$path" ]; do path=$(dirname "$path"); done
  df -Pm "$path" | awk 'NR == 2 { print $4 }'
}

# A node that does not answer in time runs too.
status=$(timeout 30 "$root/corvid" status --json 2>/dev/null </dev/null)
running=$(truth test $? = 124 -o -n "$status")
busy=()
for port in "$@"; do
  if [ "$running" = true ] && grep -qE "[:=]$port\b" "$config/corvid.properties"; then
    continue
  fi
  # shellcheck disable=SC2016
  if timeout 2 bash -c ': >"/dev/tcp/$0/$1"' "$address" "$port" 2>/dev/null </dev/null; then
    busy+=("$port")
  fi
done
version=$("$java" -version 2>&1 </dev/null | sed -nE 's/.* version "(1\.)?([0-9]+).*/\2/p')

cat <<END
{
  "java": ${version:-0},
  "systemd": $(truth test -d /run/systemd/system),
  "analyzer": $(truth command -v systemd-analyze),
  "user": $(truth id "$user"),
  "running": $running,
  "awaits_secret": $([[ $status =~ \"bundle\"\ *:\ *\"Secrets\" ]] && echo true || echo false),
  "loopback": $([[ $(getent ahostsv4 "$address") == 127.* ]] && echo true || echo false),
  "formatted": $(truth test -e "$storage/meta.properties" -o -e "$storage/version-2"),
  "master_key": $(truth test -e "$data/secrets/master.key"),
  "first_start": $(truth test -e "$config/first-start"),
  "current": "$(release current)",
  "rollback": "$(release rollback)",
  "releases": [$(find "$root/releases" -mindepth 1 -maxdepth 1 -printf '"%f"\n' 2>/dev/null | paste -sd,)],
  "identity": "$(content "$data/cluster.json")",
  "config": "$(content "$config/corvid.properties")",
  "busy": [$(IFS=, && echo "${busy[*]-}")],
  "free_root": $(free_megabytes "$root"),
  "free_storage": $(free_megabytes "$storage"),
  "open_files": $(ulimit -Hn | sed 's/unlimited/2147483647/'),
  "map_count": $(cat /proc/sys/vm/max_map_count 2>/dev/null || echo 2147483647)
}
END
