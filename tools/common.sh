# shellcheck shell=bash
# Sourced by the other scripts. Stops at the first failure, moves to the top of the project and
# names the build folder, which a relative RAYPOOL_BUILD_DIR gives from there.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
build=$(realpath --canonicalize-missing "${RAYPOOL_BUILD_DIR:-build}")

build_target() {
    cmake --preset release -B "$build" >/dev/null
    cmake --build "$build" --target "$1"
}
