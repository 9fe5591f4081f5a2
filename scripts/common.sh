# What the scripts beside this file share. Everything here reports on standard error and leaves standard input alone,
# because both may be carrying a scene or a picture.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build_dir=${MINIRT_BUILD_DIR:-$root/build}

program_packages=(g++ cmake ninja-build pkg-config fonts-inter libcli11-dev libfmt-dev libglm-dev libhwy-dev
    libimgui-dev libisal-dev libsdl2-dev libpng-dev libstb-dev libtbb-dev
    libassimp-dev libpugixml-dev nlohmann-json3-dev
    libjpeg-dev libexif-dev libopenexr-dev libx11-dev x11-common)
test_packages=(acl attr catch2 fontconfig fonts-wqy-microhei glslang-tools imagemagick x11-xserver-utils
    xauth xdotool xvfb)

# The instruction set to compile the kernels for where one is enough.
case $(uname -m) in
    x86_64) common_kernel_set=AVX2 ;;
    aarch64) common_kernel_set=NEON ;;
    *) common_kernel_set=SCALAR ;;
esac

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "No apt-get here. Going on as if your system's equivalents of these were installed: $*" >&2
        return
    fi
    local present package missing=() sudo=()
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed' | tr , ' ')
    for package; do
        [[ $present == *" $package "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    {
        "${sudo[@]}" apt-get update -qq || true # One unreachable source is no reason to stop.
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    } >&2 </dev/null
}

# Installs Open Image Denoise from conda-forge, where there is micromamba, and lets CMake find it. Debian does not have
# it, and minirt works without. It runs on the system's TBB and C++ library, so its dependencies are left out.
install_denoiser() {
    local prefix=$root/build-denoiser
    if [[ ! -d $prefix/lib ]] && command -v micromamba >/dev/null; then
        echo "Installing openimagedenoise in $prefix" >&2
        micromamba create --yes --quiet --no-deps --prefix "$prefix" --channel conda-forge openimagedenoise \
            >&2 </dev/null || echo "Going on without Open Image Denoise" >&2
    fi
    export OpenImageDenoise_ROOT=${OpenImageDenoise_ROOT:-$prefix}
}

# configure [CMAKE OPTION...]: sets up an optimised build in $build_dir.
configure() {
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build_dir" --log-level=WARNING \
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 "$@" >&2 </dev/null
}

# build TARGET...
build() {
    cmake --build "$build_dir" --parallel "$(nproc)" --target "$@" >&2 </dev/null
}

# run_tests [CTEST OPTION...]
run_tests() {
    ctest --test-dir "$build_dir" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
}
