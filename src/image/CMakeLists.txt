pkg_check_modules(codecs REQUIRED IMPORTED_TARGET sdl2 libpng libisal libjpeg libexif OpenEXR)
minirt_module(image PUBLIC glm::glm PRIVATE PkgConfig::codecs fmt::fmt TBB::tbb)

find_file(MINIRT_X11_COLOURS rgb.txt PATHS /usr/share/X11 /etc/X11 REQUIRED DOC "The colour names that XPM files use")
file(STRINGS ${MINIRT_X11_COLOURS} x11_colours REGEX "^ *[0-9]")
list(JOIN x11_colours "\n" x11_colours)
configure_file(x11_colours.hpp.in x11_colours.hpp @ONLY)
target_include_directories(minirt_image PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
