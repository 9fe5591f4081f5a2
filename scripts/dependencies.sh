# Gets the compiler and the libraries: from Debian where that can be done, else from conda-forge. Part of common.sh.

program_packages=(g++ cmake ninja-build pkg-config fonts-inter libcli11-dev libfmt-dev libglm-dev libhwy-dev
    libimgui-dev libisal-dev libsdl2-dev libpng-dev libstb-dev libtbb-dev
    libassimp-dev libpugixml-dev nlohmann-json3-dev
    libjpeg-dev libexif-dev libopenexr-dev libx11-dev libvulkan-dev glslang-tools)
test_packages=(acl attr catch2 fontconfig fonts-wqy-microhei imagemagick mesa-vulkan-drivers vulkan-validationlayers
    xauth xdotool xvfb)

conda=$(type -P micromamba mamba conda | head -n 1) || true

# Asks for no password, and so does not get a user without the right reported to the administrator.
may_use_sudo() {
    type -P sudo >/dev/null && { [[ " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]] || sudo -nl apt-get &>/dev/null; }
}

# Installs those of the named Debian packages that are missing, or says why it cannot.
install_packages() {
    if ! type -P apt-get >/dev/null; then
        echo "No apt-get here. Going on as if your system's equivalents of these were installed: $*" >&2
        return
    fi
    local present package missing=() sudo=()
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed' | tr , ' ')
    for package; do
        [[ $present == *" $package "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        may_use_sudo || { echo "These packages are missing, and only root can install them: ${missing[*]}" >&2; return 1; }
        sudo=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    {
        "${sudo[@]}" apt-get update -qq || true # One unreachable source is no reason to stop.
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    } >&2 </dev/null
}

# conda_install PREFIX ARGUMENT...
conda_install() {
    local action=create
    [[ ! -d $1/conda-meta ]] || action=install
    "$conda" "$action" --yes --quiet --override-channels --channel conda-forge --prefix "$@" >&2 </dev/null
}

# Debian has no Open Image Denoise, and minirt works without. It runs on the system's TBB and C++ library, so its
# dependencies are left out.
install_denoiser() {
    local prefix=$root/build-denoiser
    if [[ ! -d $prefix/lib && $conda ]]; then
        echo "Installing openimagedenoise in $prefix" >&2
        conda_install "$prefix" --no-deps openimagedenoise || echo "Going on without Open Image Denoise" >&2
    fi
    export OpenImageDenoise_ROOT=${OpenImageDenoise_ROOT:-$prefix}
}

# conda_packages USE: those of environment.yml for the program, the tests or the tarball, one on each line.
conda_packages() {
    local package mark
    while read -r _ package mark; do
        [[ $mark != *Linux* || $(uname) == Linux ]] || continue
        [[ ! $mark =~ tests|tarball || $mark == *$1* ]] || continue
        [[ $(uname -m) == aarch64 ]] && echo "${package/linux-64/linux-aarch64}" || echo "$package"
    done < <(grep '^  - ' "$root/scripts/environment.yml")
}

stop_without_conda() {
    cat >&2 <<END
minirt cannot get its compiler and libraries here, and has changed nothing. The ways forward:
  - Without root: put micromamba, mamba or conda on the PATH, and run this again. micromamba is one file:
    https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
  - Without building: unpack a minirt-VERSION-linux-ARCH.tar.gz, made elsewhere by scripts/package portable, and run
    its bin/minirt.
  - With root: install the libraries that docs/installing.md lists, and run this again.
END
    exit 1
}

# use_environment USE: installs what it lacks in $build_dir/environment, and makes the commands that follow use it.
use_environment() {
    environment=$build_dir/environment
    local installed=$environment/requested.txt missing
    missing=$(conda_packages "$1" | grep -vxFf <(cat "$installed" 2>/dev/null; echo -)) || true
    if [[ $missing ]]; then
        [[ $conda ]] || stop_without_conda
        if [[ $environment == *[[:space:]]* ]]; then
            echo "conda-forge's compiler cannot work in $build_dir. Set MINIRT_BUILD_DIR to a path with no space." >&2
            exit 1
        fi
        echo "Installing the compiler and the libraries from conda-forge in $environment" >&2
        [[ -f $installed ]] || rm -rf "$environment" "$build_dir"/CMake{Cache.txt,Files} # Unfinished, or the system's.
        conda_install "$environment" $(conda_packages "$1")
        echo "$missing" >>"$installed"
    fi
    export PATH=$environment/bin:$PATH CXX=$environment/bin/c++ CMAKE_PREFIX_PATH=$environment
}

# system_suffices USE: whether the system's own packages will do, once Debian's missing ones are installed.
system_suffices() {
    local packages=("${program_packages[@]}") testing=OFF
    [[ $1 != tests ]] || packages+=("${test_packages[@]}") testing=ON
    if type -P apt-get >/dev/null; then install_packages "${packages[@]}" && return; fi
    # They may have been installed in some other way.
    [[ $1 != tests ]] || type -P Xvfb xdotool convert >/dev/null || return
    (
        if [[ ! -f $build_dir/build.ninja ]]; then
            build_dir=$(mktemp -d)
            trap 'rm -rf "$build_dir"' EXIT
        fi
        configure -DBUILD_TESTING=$testing 2>/dev/null
    )
}

# install_dependencies program|tests. A build folder that has an environment keeps to it.
install_dependencies() {
    if [[ ! -f $build_dir/environment/requested.txt ]] && system_suffices "$1"; then
        install_denoiser
    else
        use_environment "$1"
    fi
}
