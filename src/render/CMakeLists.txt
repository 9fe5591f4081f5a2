pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
minirt_module(render PUBLIC minirt_scene minirt_image PRIVATE minirt_platform fmt::fmt TBB::tbb PkgConfig::Highway)

# Highway's names for the instruction sets to compile the kernels for, best first. SCALAR runs anywhere.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(usual_sets AVX3 AVX2 SSE4 SCALAR)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(usual_sets NEON SCALAR)
else()
    set(usual_sets SCALAR)
endif()
set(MINIRT_KERNEL_SETS "${usual_sets}" CACHE STRING "The instruction sets to compile the kernels for")

# scripts/run builds for this processor alone, which saves a third of the time. That is asked for in the environment,
# so that the cache does not keep it for a later build that is to be installed.
if(DEFINED ENV{MINIRT_NATIVE})
    include(CheckCXXSourceRuns)
    cmake_host_system_information(RESULT host QUERY HOSTNAME)  # A campus's machines share their home folders.
    set(CMAKE_REQUIRED_LIBRARIES PkgConfig::Highway)
    set(CMAKE_REQUIRED_QUIET ON)
    foreach(set AVX3 AVX2)
        string(MAKE_C_IDENTIFIER ${host}_has_${set} is_supported)
        check_cxx_source_runs("#include <hwy/targets.h>\nint main() { return !(hwy::SupportedTargets() & HWY_${set}); }"
                              ${is_supported})
        if(${is_supported} AND set IN_LIST MINIRT_KERNEL_SETS)
            set(MINIRT_KERNEL_SETS ${set})
            break()
        endif()
    endforeach()
endif()

get_target_property(sources minirt_render SOURCES)
set(kernel_sources ${sources})
list(FILTER kernel_sources INCLUDE REGEX "/render/kernel/|/kernels\\.cpp$")
list(REMOVE_ITEM sources ${kernel_sources})
list(FILTER sources EXCLUDE REGEX "/render/gpu/")
set_target_properties(minirt_render PROPERTIES SOURCES "${sources}")

# Keeps structs of vectors in registers, starts long chains of arithmetic early, and copies with whole vectors.
set(gcc_tuning --param=sra-max-scalarization-size-Ospeed=4096 -fschedule-insns -fsched-pressure)
set(gcc_avx_tuning -mtune=icelake-server -mprefer-vector-width=512 -mstringop-strategy=vector_loop)

# No -march is given: only code between KERNEL_NAMESPACE_BEGIN and _END uses the set, so the standard library's
# inline functions, which the linker shares between all of them, stay safe on any processor.
foreach(set ${MINIRT_KERNEL_SETS})
    add_library(minirt_kernels_${set} OBJECT ${kernel_sources})
    set_target_properties(minirt_kernels_${set} PROPERTIES UNITY_BUILD OFF)
    target_include_directories(minirt_kernels_${set} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(minirt_kernels_${set} PRIVATE minirt_scene PkgConfig::Highway)
    target_compile_definitions(minirt_kernels_${set} PRIVATE HWY_BASELINE_TARGETS=HWY_${set}
                               $<IF:$<STREQUAL:${set},SCALAR>,HWY_COMPILE_ONLY_SCALAR,HWY_COMPILE_ONLY_STATIC>)
    target_compile_options(minirt_kernels_${set} PRIVATE -ffp-contract=fast -fno-math-errno
                           "$<$<CXX_COMPILER_ID:GNU>:${gcc_tuning};$<$<IN_LIST:${set},AVX2;AVX3>:${gcc_avx_tuning}>>")
    target_sources(minirt_render PRIVATE $<TARGET_OBJECTS:minirt_kernels_${set}>)
    string(APPEND set_list " MINIRT_SET(${set})")
endforeach()
file(CONFIGURE OUTPUT kernel_sets.hpp CONTENT "#define MINIRT_KERNEL_SETS${set_list}\n")
target_include_directories(minirt_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(instruction_set.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Quick to build for other sets.

# Only its header is compiled in. The library is loaded when the first picture needs it, so start-up does not pay.
option(MINIRT_OIDN "Finish path-traced pictures with Open Image Denoise, if it is found" ON)
if(MINIRT_OIDN)
    find_package(OpenImageDenoise 2.3 CONFIG QUIET)
endif()
if(OpenImageDenoise_FOUND)
    get_target_property(oidn_headers OpenImageDenoise INTERFACE_INCLUDE_DIRECTORIES)
    set(MINIRT_OIDN_LIBRARY $<TARGET_SONAME_FILE:OpenImageDenoise> CACHE STRING "What to give dlopen for the denoiser")
    list(GET oidn_headers 0 oidn_headers)
    set_source_files_properties(post/open_image_denoise.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_DEFINITIONS "MINIRT_OIDN_LIBRARY=\"${MINIRT_OIDN_LIBRARY}\"" COMPILE_OPTIONS "-isystem;${oidn_headers}")
    target_link_libraries(minirt_render PRIVATE ${CMAKE_DL_LIBS})
    message(STATUS "Open Image Denoise: ${OpenImageDenoise_DIR}")
endif()

add_subdirectory(gpu)
