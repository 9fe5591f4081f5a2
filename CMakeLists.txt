cmake_minimum_required(VERSION 3.22)
project(minirt VERSION 1.0.0 DESCRIPTION "An interactive ray tracer for .rt scenes" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(MINIRT_WERROR "Treat warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${MINIRT_WERROR}>:-Werror>)

# GCC collects its garbage later, which saves a tenth of the build's time.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>")

set(MINIRT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")
if(MINIRT_SANITIZE)
    add_compile_options(-fsanitize=${MINIRT_SANITIZE} -fno-sanitize-recover=all)
    add_compile_definitions(MINIRT_SANITIZED)
    add_link_options(-fsanitize=${MINIRT_SANITIZE})
endif()

if(POLICY CMP0219)
    cmake_policy(SET CMP0219 NEW)  # Or CMake warns of a backslash in conda-forge's assimp.pc.
endif()
find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

# The library minirt_NAME, from every source below the calling folder but main.cpp.
function(minirt_module name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(minirt_${name} STATIC ${sources})
    target_include_directories(minirt_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(minirt_${name} ${ARGN})
endfunction()

# For code that no picture waits for. It builds in two thirds of the time.
function(minirt_optimise_lightly target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

foreach(module platform image scene import format render edit app)
    add_subdirectory(src/${module})
endforeach()

include(scripts/packaging/install.cmake)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
