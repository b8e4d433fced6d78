# shellcheck shell=bash
# shellcheck disable=SC2154
# What .ci/run and .ci/release share. They source tools/setup.sh first.

export CMAKE_BUILD_PARALLEL_LEVEL=$jobs CMAKE_GENERATOR=Ninja
if command -v ccache >/dev/null; then
    # In this mode a miss does not run the preprocessor twice.
    export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache} CCACHE_DEPEND=1
    export CMAKE_C_COMPILER_LAUNCHER=$CMAKE_CXX_COMPILER_LAUNCHER
fi

# Calls step_NAME for each name given, and says how long each took. The first failure ends the run.
run_steps() {
    local step TIMEFORMAT
    for step; do
        declare -F "step_$step" >/dev/null || fail "there is no step '$step'"
    done
    for step; do
        echo "== $step"
        TIMEFORMAT="== $step: %0R s; processor time %0U s user, %0S s system"
        time "step_$step"
    done
    echo "Passed in $SECONDS s"
}

fail() {
    echo "$0: $*" >&2
    exit 1
}

# expect WHAT ACTUAL WANTED
expect() {
    [[ $2 == "$3" ]] || fail "$1 is '$2', and not '$3'"
    echo "$1: $2"
}

# Each library's package in conda-forge, and a header by which to tell which copy a build used.
declare -A newest_headers=([xsimd]=xsimd/xsimd.hpp [fmt]=fmt/format.h [cli11]=CLI/CLI.hpp
    [nlohmann_json]=nlohmann/json.hpp [cpp-httplib]=httplib.h [utfcpp]=utf8/unchecked.h
    [uchardet]=uchardet/uchardet.h [zlib]=zlib.h [pugixml]=pugixml.hpp [libsqlite]=sqlite3.h
    [zstd]=zstd.h)
newest=$root/build/newest

# install_from_conda_forge PREFIX PACKAGE...
install_from_conda_forge() {
    command -v micromamba >/dev/null ||
        fail "this step needs micromamba on PATH, to install packages from conda-forge"
    micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
}

install_newest() {
    install_from_conda_forge "$newest" "${!newest_headers[@]}"
    micromamba list --prefix "$newest"
}

python=$root/build/python-tools/bin/python

install_python() {
    "$python" -c 'import gymnasium' 2>/dev/null ||
        install_from_conda_forge "${python%/bin/python}" python pip nanobind numpy pytest ruff mypy \
            gymnasium
}

# expect_newest BUILD_FOLDER PACKAGE... asks the compiler's own lists of the files that it read.
expect_newest() (
    cd "$1" || exit
    local package
    for package in "${@:2}"; do
        local header=${newest_headers[$package]}
        expect "the $package in use" \
            "$(ninja -t deps | grep "/$header$" | xargs -r realpath | sort -u)" \
            "$(realpath "$newest/include/$header")"
    done
)
