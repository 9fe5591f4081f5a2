find_package(Threads REQUIRED)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)

# conda-forge's ImGui has no .pc file, and its CMake package asks for the headers of Vulkan and GLFW.
pkg_check_modules(ImGui QUIET imgui)
if(NOT ImGui_FOUND)
    find_path(ImGui_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
    find_library(ImGui_LIBRARY imgui REQUIRED)
endif()

# The fonts go into the program as string literals, so that it needs no files at run time.
foreach(weight Regular SemiBold)
    find_file(MINIRT_FONT_${weight} Inter-${weight}.otf REQUIRED
              PATH_SUFFIXES fonts share/fonts/opentype/inter share/fonts/inter share/fonts/rsms-inter-fonts
              NO_CMAKE_FIND_ROOT_PATH)
    file(READ ${MINIRT_FONT_${weight}} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${bytes})
    file(GENERATE OUTPUT font_${weight}.inc CONTENT "\"${bytes}\"\n")
endforeach()

minirt_module(window
    PUBLIC minirt_edit minirt_format minirt_render minirt_image PkgConfig::SDL2 ${ImGui_LINK_LIBRARIES} ${ImGui_LIBRARY}
    PRIVATE minirt_platform fmt::fmt Threads::Threads)
minirt_optimise_lightly(minirt_window)
set_source_files_properties(picture/outline.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)  # Loops over pixels.
target_include_directories(minirt_window SYSTEM
    PUBLIC ${ImGui_INCLUDE_DIRS} ${ImGui_HEADERS} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(platform/system_fonts.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Its own stb_truetype.
