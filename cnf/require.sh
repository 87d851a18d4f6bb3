# shellcheck shell=bash
# Sourced by the test scripts: installs a missing program, or says exactly what is missing.

missing() {
  echo "Missing: $*" >&2
  exit 1
}

# require PROGRAM DEBIAN_PACKAGE
require() {
  command -v "$1" >/dev/null || install_package "$@"
}

# The Kerberos of librdkafka's clients is a plug-in of Cyrus SASL.
require_sasl_kerberos() {
  compgen -G '/usr/lib*/sasl2/libgssapiv2.so*' >/dev/null || compgen -G '/usr/lib/*/sasl2/libgssapiv2.so*' >/dev/null ||
    install_package "Cyrus SASL's GSSAPI plug-in" libsasl2-modules-gssapi-mit
}

# For hosts, disks and clocks of a test's own.
require_namespaces() {
  export PATH=$PATH:/usr/sbin:/sbin
  require unshare util-linux
  require ip iproute2
  require nft nftables
  require faketime faketime
  unshare --user --map-root-user --net true ||
    missing "User namespaces. On Ubuntu: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
}

# Puts HashiCorp Vault on the PATH.
require_vault() {
  local own=${XDG_CACHE_HOME:-$HOME/.cache}/corvid/vault
  export PATH=$PATH:$own/bin
  command -v vault >/dev/null && return
  command -v micromamba >/dev/null || missing "HashiCorp Vault. Install it, and put it on the PATH."
  micromamba create --yes --quiet --prefix "$own" --channel conda-forge vault >&2
}

# Puts SeaweedFS, the tests' server of S3, on the PATH.
require_seaweedfs() {
  local own=${XDG_CACHE_HOME:-$HOME/.cache}/corvid/seaweedfs
  export PATH=$PATH:$own/bin
  command -v weed >/dev/null && return
  command -v micromamba >/dev/null || missing "SeaweedFS 4.18. Install it, and put weed on the PATH."
  micromamba create --yes --quiet --prefix "$own" --channel conda-forge seaweedfs=4.18 >&2
}

# Puts ansible-core and ansible-lint on the PATH.
require_ansible() {
  local own=${XDG_CACHE_HOME:-$HOME/.cache}/corvid/ansible
  export PATH=$PATH:$own/bin
  command -v ansible-playbook >/dev/null && command -v ansible-lint >/dev/null && return
  command -v micromamba >/dev/null || missing "ansible-core and ansible-lint. Install them, and put them on the PATH."
  micromamba create --yes --quiet --prefix "$own" --channel conda-forge ansible-core=2.20 ansible-lint=26.3 >&2
}

# Puts promtool on the PATH. Debian's package is only unpacked, since installing it would start a server.
require_promtool() {
  local own=${XDG_CACHE_HOME:-$HOME/.cache}/corvid/prometheus
  export PATH=$PATH:$own/usr/bin
  command -v promtool >/dev/null && return
  mkdir -p "$own"
  if command -v apt-get >/dev/null && run_apt update; then
    # From Debian 13 on, it has a package of its own.
    (cd "$own" && { apt-get download promtool 2>/dev/null || apt-get download prometheus; } && dpkg-deb --extract ./*.deb .) >&2
  fi
  command -v promtool >/dev/null || missing "promtool. Install Prometheus, and put promtool on the PATH."
}

# Sets CONFLUENT_PYTHON to a Python that has confluent-kafka, with what its Avro and JSON serializers import.
require_confluent_python() {
  local own=${XDG_CACHE_HOME:-$HOME/.cache}/corvid/confluent-kafka-2.14.0
  export CONFLUENT_PYTHON=${CONFLUENT_PYTHON:-$own/bin/python}
  command -v "$CONFLUENT_PYTHON" >/dev/null && return
  if [ "$CONFLUENT_PYTHON" != "$own/bin/python" ] || ! command -v micromamba >/dev/null; then
    missing "confluent-kafka[avro,json] for Python. Install it, and set CONFLUENT_PYTHON to that Python."
  fi
  micromamba create --yes --quiet --prefix "$own" --channel conda-forge python-confluent-kafka=2.14.0 \
    attrs authlib cachetools certifi cryptography fastavro httpx jsonschema orjson >&2
}

# Sets KAFKAJS_MODULES to a node_modules with KafkaJS and its registry client, in a release that runs on Debian's Node.js.
require_kafkajs() {
  require_npm_packages kafkajs @kafkajs/confluent-schema-registry@3.9.0 kafkajs@2.2.4
  export KAFKAJS_MODULES=$NPM_MODULES
}

# require_npm_packages FOLDER PACKAGE@VERSION...: sets NPM_MODULES to a node_modules that has them.
require_npm_packages() {
  local own=${XDG_CACHE_HOME:-$HOME/.cache}/corvid/$1
  shift
  NPM_MODULES=$own/node_modules
  require node nodejs
  grep -qsxF "$*" "$own/installed" && return
  require npm npm
  npm install --prefix "$own" --ignore-scripts --no-package-lock --no-audit --no-fund "$@" >&2
  echo "$*" >"$own/installed"
}

run_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes)
  [ "$(id -u)" = 0 ] || apt=(sudo --non-interactive "${apt[@]}")
  "${apt[@]}" "$@" >&2
}

# install_package WHAT DEBIAN_PACKAGE
install_package() {
  if command -v apt-get >/dev/null; then
    echo "Installing $2" >&2
    run_apt update && run_apt install --no-install-recommends "$2" && return
  fi
  missing "$1. Install it; on Debian and Ubuntu: sudo apt-get install $2"
}

# Sets JAVA_25_HOME, for the test that runs the archive on the newest supported Java.
require_java_25() {
  local own=${XDG_CACHE_HOME:-$HOME/.cache}/corvid/jdk-25 home
  for home in "${JAVA_25_HOME:-}" "${JAVA_HOME:-}" /usr/lib/jvm/* "$own/lib/jvm"; do
    if grep -qs '^JAVA_VERSION="25' "$home/release"; then
      export JAVA_25_HOME=$home
      return
    fi
  done
  command -v micromamba >/dev/null || missing "Java 25. Install it, and set JAVA_25_HOME to its folder."
  micromamba create --yes --quiet --prefix "$own" --channel conda-forge openjdk=25 >&2
  export JAVA_25_HOME=$own/lib/jvm
}
