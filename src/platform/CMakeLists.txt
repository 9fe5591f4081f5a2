pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)

if(APPLE)
    add_library(minirt_platform STATIC macos.cpp child_process.cpp x11.cpp)
else()
    add_library(minirt_platform STATIC linux.cpp child_process.cpp x11.cpp)
endif()
set_target_properties(minirt_platform PROPERTIES UNITY_BUILD OFF)  # Xlib's macros.
target_include_directories(minirt_platform PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(minirt_platform PUBLIC glm::glm PRIVATE PkgConfig::SDL2)
