# Only Vulkan's header is compiled in. The library is loaded when a GPU is first asked for.
option(MINIRT_GPU "Build --device gpu, if Vulkan's headers and glslang are found" ON)
if(MINIRT_GPU)
    find_path(MINIRT_VULKAN_HEADERS vulkan/vulkan_core.h)
    find_program(MINIRT_GLSLANG glslangValidator)
endif()
if(NOT (MINIRT_GPU AND MINIRT_VULKAN_HEADERS AND MINIRT_GLSLANG))
    target_sources(minirt_render PRIVATE without_vulkan.cpp)
    return()
endif()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.comp)
file(GLOB shader_parts CONFIGURE_DEPENDS shaders/*.glsl *records.hpp ../world/records.hpp ../pass_channels.hpp
     ../sample_sequence.hpp ../kernel/simd/simd.hpp ../kernel/core/*.hpp ../kernel/shapes/*.hpp
     ../kernel/material/*.hpp ../kernel/light/*.hpp)
foreach(shader ${shaders})
    cmake_path(GET shader STEM name)
    add_custom_command(OUTPUT ${name}.spv.inc DEPENDS ${shader} ${shader_parts} VERBATIM
        COMMAND ${MINIRT_GLSLANG} --quiet -V --target-env vulkan1.1 -I${PROJECT_SOURCE_DIR}/src -x -o ${name}.spv.inc ${shader})
    list(APPEND compiled_shaders ${name}.spv.inc)
endforeach()
add_custom_target(minirt_shaders DEPENDS ${compiled_shaders})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/without_vulkan\\.cpp$")
add_library(minirt_gpu OBJECT ${sources})
minirt_optimise_lightly(minirt_gpu)
add_dependencies(minirt_gpu minirt_shaders)
target_include_directories(minirt_gpu PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(minirt_gpu SYSTEM PRIVATE ${MINIRT_VULKAN_HEADERS})
target_link_libraries(minirt_gpu PRIVATE minirt_scene fmt::fmt TBB::tbb PkgConfig::Highway)
# The host calls the kernels' `rebase`, for one lane.
target_compile_definitions(minirt_gpu PRIVATE HWY_BASELINE_TARGETS=HWY_SCALAR HWY_COMPILE_ONLY_SCALAR)
target_sources(minirt_render PRIVATE $<TARGET_OBJECTS:minirt_gpu>)
target_link_libraries(minirt_render PRIVATE ${CMAKE_DL_LIBS})
