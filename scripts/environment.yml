# The compiler and the libraries, from conda-forge. The scripts install them in build/environment where apt-get cannot
# be used. They read this file by its lines, and leave out a package that is marked for a use or a system not theirs.
name: minirt
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler=2
  - sysroot_linux-64=2.28 # Linux: the oldest glibc that the program will run on
  - binutils # Linux
  - cmake
  - ninja
  - pkg-config
  - assimp
  - cli11
  - fmt
  - font-inter
  - glm
  - glslang
  - imgui
  - isa-l
  - libexif
  - libhwy
  - libiconv
  - libjpeg-turbo
  - libpng
  - libvulkan-headers
  - nlohmann_json
  - openexr
  - openimagedenoise
  - pugixml
  - sdl2
  - tbb-devel
  - xorg-libx11
  - xorg-xorgproto
  - zlib
  - attr # tests, Linux
  - catch2 # tests
  - fontconfig # tests
  - imagemagick # tests
  - xdotool # tests, Linux
  - xorg-xvfb-server # tests, Linux
  - jq # tarball
  - patchelf>=0.18 # tarball
