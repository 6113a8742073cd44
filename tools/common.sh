# shellcheck shell=bash
# Sourced by the other scripts. Stops at the first failure, moves to the top of the project and
# names the build folder, which a relative RAYPOOL_BUILD_DIR gives from there.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
build=$(realpath --canonicalize-missing "${RAYPOOL_BUILD_DIR:-build}")

python_options=()

# The viewer gets its window only where the `viewer` packages are installed.
build_target() {
    local viewer=OFF
    if pkg-config --exists glfw3 imgui; then viewer=ON; fi
    cmake --preset release -B "$build" -DRAYPOOL_VIEWER=$viewer "${python_options[@]}" >/dev/null
    cmake --build "$build" --target "$1"
}

# Puts tools/requirements.txt into BUILD/venv. From then on the build has the Python package too.
venv=$build/venv
prepare_python() {
    if ! cmp --silent tools/requirements.txt "$venv/requirements.txt"; then
        tools/install-packages python
        python3 -m venv "$venv"
        "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile \
            --requirement tools/requirements.txt
        cp tools/requirements.txt "$venv"
    fi
    python_options=(-DRAYPOOL_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python")
}

# build_sanitized PRESET TARGET... builds in BUILD-PRESET.
build_sanitized() {
    cmake --preset "$1" -B "$build-$1" >/dev/null
    cmake --build "$build-$1" --target "${@:2}"
}
export UBSAN_OPTIONS=print_stacktrace=1

# run_ctest FOLDER OPTION...
run_ctest() {
    ctest --output-on-failure --no-tests=error --parallel "$(nproc)" --test-dir "$@"
}
