minirt_tests(render minirt_render minirt_format fmt::fmt TBB::tbb)

# The kernel's pure functions must stay in the subset that is both C++ and GLSL.
file(GLOB shared_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src
     ${PROJECT_SOURCE_DIR}/src/render/kernel/core/*.hpp ${PROJECT_SOURCE_DIR}/src/render/kernel/shapes/*.hpp
     ${PROJECT_SOURCE_DIR}/src/render/kernel/material/*.hpp ${PROJECT_SOURCE_DIR}/src/render/kernel/light/*.hpp)
list(TRANSFORM shared_headers REPLACE "(.+)" "#include \"\\1\"")
list(JOIN shared_headers "\n" shared_includes)
configure_file(kernels.comp.in kernels.comp @ONLY)

find_program(MINIRT_GLSLANG glslangValidator)
if(MINIRT_GLSLANG)
    add_test(NAME glsl COMMAND ${MINIRT_GLSLANG} -V -I${PROJECT_SOURCE_DIR}/src kernels.comp -o kernels.spv)
else()
    message(WARNING "glslangValidator was not found, so the kernels will not be tested as GLSL")
endif()
