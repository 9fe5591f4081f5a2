# What the scripts beside this file share. Everything here reports on standard error and leaves standard input alone,
# because both may be carrying a scene or a picture.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build_dir=${MINIRT_BUILD_DIR:-$root/build}
[[ $build_dir == /* ]] || build_dir=$PWD/$build_dir
processors=$(nproc 2>/dev/null || sysctl -n hw.ncpu)

source "$root/scripts/dependencies.sh"

# The instruction set to compile the kernels for where one is enough.
case $(uname -m) in
    x86_64) common_kernel_set=AVX2 ;;
    aarch64 | arm64) common_kernel_set=NEON ;;
    *) common_kernel_set=SCALAR ;;
esac

# configure [CMAKE OPTION...]: sets up an optimised build in $build_dir.
configure() {
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build_dir" --log-level=WARNING \
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 "$@" >&2 </dev/null
}

# build TARGET...
build() {
    cmake --build "$build_dir" --parallel "$processors" --target "$@" >&2 </dev/null
}

# run_tests [CTEST OPTION...]
run_tests() {
    ctest --test-dir "$build_dir" --parallel "$processors" --output-on-failure --no-tests=error "$@"
}
