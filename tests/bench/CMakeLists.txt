# What scripts/bench runs beside minirt. Neither is a test, and neither is built unless it is asked for.
add_executable(bench_operations EXCLUDE_FROM_ALL operations.cpp)
target_include_directories(bench_operations PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench_operations PRIVATE minirt_format minirt_render minirt_image fmt::fmt)

find_library(MINIRT_EMBREE NAMES embree4 embree3)
if(MINIRT_EMBREE AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_executable(embree_frame EXCLUDE_FROM_ALL embree/main.cpp)
    target_compile_options(embree_frame PRIVATE -O3 -march=native -ffast-math -fno-strict-aliasing -fopenmp)
    target_link_libraries(embree_frame PRIVATE ${MINIRT_EMBREE} glm::glm -fopenmp)
endif()
