#!/usr/bin/env bash
# Runs the formatter and the linter on all JavaScript and CSS, and the type checker on the console's.
# It needs a build, which unpacks the types of the console's libraries. With --write it formats.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=require.sh
. cnf/require.sh

require_npm_packages script-checks prettier@3.10.2 @biomejs/biome@2.6.9 typescript@7.0.2
PATH=$NPM_MODULES/.bin:$PATH
sources=(bundles/console/src/main itests/src/test/resources)

prettier --config cnf/prettier.json --log-level warn "${1:---check}" "${sources[@]/%//**/*.{js,ts,css,html\}}"
biome lint --config-path cnf/biome.json --error-on-warnings "${sources[@]}"
tsc --project bundles/console
