# shellcheck shell=bash
# Sourced by the tests of this folder. Names the sources and the build, and moves to an empty folder
# that has a space in its name.
set -euo pipefail
top=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=${RAYPOOL_BUILD_DIR:?ctest sets this}
scratch=$(mktemp -d --tmpdir 'raypool test.XXXXXX')
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset RAYPOOL_OIDN_DIR

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Runs a command to which the sources and the build look empty. Containers often forbid the
# namespace; there, expect_no_build_paths alone shows that they are not needed.
# shellcheck disable=SC2016  # the inner shell expands these
alone() {
    if unshare --map-root-user --mount true 2>/dev/null; then
        unshare --map-root-user --mount sh -ec \
            'mount -t tmpfs none "$1"; mount -t tmpfs none "$2"; shift 2; exec "$@"' \
            - "$build" "$top" "$@"
    else
        echo "LEFT OUT: hiding the sources from the installed files; unshare is forbidden" >&2
        "$@"
    fi
}

# No text file, link or run path in the folder leads to the sources or the build.
expect_no_build_paths() {
    local pattern="(^|[\\s\"':;=[])(\\Q$top\\E|\\Q$build\\E)/" paths
    paths=$(find "$1" -type l -printf '%l\n'
        find "$1" -type f -exec readelf --dynamic {} + 2>/dev/null | grep PATH) || true
    if grep -rIP "$pattern" "$1" || grep -P "$pattern" <<<"$paths"; then
        fail "$1 depends on where it was built"
    fi
}

# expect_renders PROGRAM ASSETS: a Vulkan device gives the very picture that the built program does.
expect_renders() {
    local options=(--size 16x9 --spp 4 --quiet)
    alone "$1" render "$2/cornell.obj" -o installed.exr --stats stats.json "${options[@]}"
    jq -e '.mean > 0.001 and .device != "reference"' stats.json
    "$build/raypool" render "$top/assets/cornell.obj" -o built.exr "${options[@]}"
    alone "$1" compare installed.exr built.exr --max-rmse 0
}

# expect_first_picture PICTURE: it is what the program makes of the example's settings.
expect_first_picture() {
    "$build/raypool" render "$top/assets/cornell.obj" -o expected.png --size 160x90 --spp 16 \
        --azimuth 15 --quiet
    "$build/raypool" compare "$1" expected.png --max-rmse 0
}
