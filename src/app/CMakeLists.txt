find_package(CLI11 REQUIRED)
add_subdirectory(window)

set(demo ${PROJECT_SOURCE_DIR}/scenes/demo.rt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${demo})
file(READ ${demo} demo_text)
configure_file(built_in.hpp.in built_in.hpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(minirt_app STATIC ${sources})
target_include_directories(minirt_app PUBLIC ${PROJECT_SOURCE_DIR}/include
    PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(minirt_app
    PRIVATE minirt_window minirt_format minirt_render minirt_scene minirt_image CLI11::CLI11 fmt::fmt TBB::tbb)
minirt_optimise_lightly(minirt_app)

add_executable(minirt main.cpp)
target_link_libraries(minirt PRIVATE minirt_app)
set_target_properties(minirt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
