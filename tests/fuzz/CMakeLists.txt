# Configure with Clang, -DMINIRT_FUZZ=ON and -DCMAKE_CXX_FLAGS=-fsanitize=fuzzer-no-link,address,undefined, then run
#   fuzz_scene -dict=tests/fuzz/scene.dict -max_len=1000 NEW_FOLDER scenes
#   fuzz_model -max_len=1000 FOLDER_OF_SMALL_OBJ_STL_AND_PLY_FILES
#   fuzz_gltf -max_len=4000 FOLDER_OF_SMALL_GLB_FILES
#   fuzz_image -max_len=4000 FOLDER_OF_SMALL_IMAGES
#   fuzz_arithmetic -max_len=200
option(MINIRT_FUZZ "Build the libFuzzer target" OFF)
if(MINIRT_FUZZ)
    foreach(name scene model gltf image arithmetic)
        add_executable(fuzz_${name} fuzz_${name}.cpp)
        target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
        target_link_libraries(fuzz_${name} PRIVATE minirt_format minirt_image)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    endforeach()
    set(gltf_sources glb_chunks.cpp gltf_accessors.cpp gltf_geometry.cpp)
    list(TRANSFORM gltf_sources PREPEND ${PROJECT_SOURCE_DIR}/src/import/)
    target_sources(fuzz_gltf PRIVATE ${gltf_sources})
    target_sources(fuzz_arithmetic PRIVATE ${PROJECT_SOURCE_DIR}/src/app/window/input/arithmetic.cpp)
endif()
