find_package(Threads REQUIRED)
pkg_check_modules(window_libraries REQUIRED IMPORTED_TARGET sdl2 imgui stb x11)

# The fonts go into the program as string literals, so that it needs no files at run time.
foreach(weight Regular SemiBold)
    find_file(MINIRT_FONT_${weight} Inter-${weight}.otf REQUIRED
              PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter inter rsms-inter-fonts NO_CMAKE_FIND_ROOT_PATH)
    file(READ ${MINIRT_FONT_${weight}} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${bytes})
    file(GENERATE OUTPUT font_${weight}.inc CONTENT "\"${bytes}\"\n")
endforeach()

minirt_module(window
    PUBLIC minirt_edit minirt_format minirt_render minirt_image PkgConfig::window_libraries
    PRIVATE fmt::fmt Threads::Threads)
target_include_directories(minirt_window SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(platform/x11_modifiers.cpp platform/x11_pointer.cpp platform/x11_scale.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Xlib's macros.
