# Configure with Clang, -DMINIRT_FUZZ=ON and -DCMAKE_CXX_FLAGS=-fsanitize=fuzzer-no-link,address,undefined, then run
#   fuzz_scene -dict=tests/fuzz/scene.dict -max_len=1000 NEW_FOLDER scenes
#   fuzz_image -max_len=4000 FOLDER_OF_SMALL_IMAGES
#   fuzz_arithmetic -max_len=200
option(MINIRT_FUZZ "Build the libFuzzer target" OFF)
if(MINIRT_FUZZ)
    add_executable(fuzz_scene fuzz_scene.cpp)
    target_include_directories(fuzz_scene PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz_scene PRIVATE minirt_format)
    target_link_options(fuzz_scene PRIVATE -fsanitize=fuzzer)
    add_executable(fuzz_image fuzz_image.cpp)
    target_include_directories(fuzz_image PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz_image PRIVATE minirt_image)
    target_link_options(fuzz_image PRIVATE -fsanitize=fuzzer)
    add_executable(fuzz_arithmetic fuzz_arithmetic.cpp ${PROJECT_SOURCE_DIR}/src/app/window/input/arithmetic.cpp)
    target_include_directories(fuzz_arithmetic PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_options(fuzz_arithmetic PRIVATE -fsanitize=fuzzer)
endif()
