# shellcheck shell=bash
# What tools/run, tools/test and the scripts in .ci share: installing packages, and building.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build_folder=$(realpath -m "${CHUHE_BUILD:-$root/build}")
jobs=${JOBS:-$(nproc)}

build_packages=(g++ cmake ninja-build pkgconf libxsimd-dev libfmt-dev libcli11-dev
    nlohmann-json3-dev libcpp-httplib-dev libgtest-dev libgmock-dev libbenchmark-dev
    libutfcpp-dev libuchardet-dev zlib1g-dev libpugixml-dev libsqlite3-dev libzstd-dev opencc)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# Installs those of the Debian packages named that are missing. Without apt it does nothing: the
# libraries may be there under other names, and `configure` names them if they are not.
install_packages() {
    has_apt || return 0
    local installed package missing=()
    # shellcheck disable=SC2016
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, though the packages may come from another.
    as_root apt-get update -qq </dev/null >&2 || true
    if ! as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y \
        --no-install-recommends "${missing[@]}" </dev/null >/dev/null; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}

# Configures the build folder, unless that was done for this checkout. A folder that the user
# configured keeps its generator and options.
configure() {
    local fresh=()
    if [[ -f $build_folder/CMakeCache.txt ]]; then
        local source
        source=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$build_folder/CMakeCache.txt")
        if [[ $source -ef $root && (-f $build_folder/build.ninja || -f $build_folder/Makefile) ]]; then
            return 0
        fi
        fresh=(--fresh)
    fi
    local generator=()
    if command -v ninja >/dev/null; then generator=(-G Ninja); fi
    if ! cmake -S "$root" -B "$build_folder" "${fresh[@]}" "${generator[@]}" --log-level=WARNING; then
        echo "Chuhe needs a C++20 compiler, CMake 3.25 and some libraries. Debian calls them:"
        echo "  ${build_packages[*]}"
        return 1
    fi
}

# Builds the targets named. It leaves standard input and output to the program that runs next.
build() {
    # What is missing may have been installed by hand, so the build gets its chance.
    install_packages "${build_packages[@]}" || true
    mkdir -p "$build_folder"
    (
        # A match may start several copies of tools/run at once.
        if command -v flock >/dev/null; then flock 9; fi
        configure && cmake --build "$build_folder" --parallel "$jobs" --target "$@"
    ) 9>"$build_folder/.lock" </dev/null >&2
}
