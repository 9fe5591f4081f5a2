# The real shaders, on Mesa's software device. The sanitizers cannot see into them, and they are slow to compile.
if(NOT TARGET minirt_gpu OR MINIRT_SANITIZE)
    return()
endif()
set(driver_folders /usr/share/vulkan/icd.d)
find_file(MINIRT_LAVAPIPE NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json PATHS ${driver_folders})
find_file(MINIRT_RADV NAMES radeon_icd.${CMAKE_SYSTEM_PROCESSOR}.json radeon_icd.json PATHS ${driver_folders})
find_file(MINIRT_VALIDATION VkLayer_khronos_validation.json PATHS /usr/share/vulkan/explicit_layer.d)
if(NOT (MINIRT_LAVAPIPE AND MINIRT_VALIDATION))
    message(WARNING "Mesa's lavapipe or Vulkan's validation layers were not found, so the GPU's code will not be tested")
    return()
endif()

minirt_tests(gpu minirt_render minirt_format fmt::fmt TBB::tbb)
file(GLOB helpers CONFIGURE_DEPENDS ../render/*.cpp)
list(FILTER helpers EXCLUDE REGEX "_test\\.cpp$")
target_sources(test_gpu PRIVATE ${helpers})
target_include_directories(test_gpu SYSTEM PRIVATE ${MINIRT_VULKAN_HEADERS})
set(validation VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)
set_tests_properties(gpu PROPERTIES ENVIRONMENT "VK_ICD_FILENAMES=${MINIRT_LAVAPIPE};LP_NUM_THREADS=1;${validation}"
                     FAIL_REGULAR_EXPRESSION "Validation (Error|Warning|Performance)")

# AMD's compiler runs without a GPU, and prints each shader's registers.
if(NOT MINIRT_RADV)
    message(WARNING "Mesa's driver for AMD was not found, so the shaders' registers will not be counted")
    return()
endif()
foreach(family renoir navi21)
    add_test(NAME gpu_registers_${family} COMMAND test_gpu [compile])
    set_tests_properties(gpu_registers_${family} PROPERTIES
        ENVIRONMENT "VK_ICD_FILENAMES=${MINIRT_RADV};RADV_FORCE_FAMILY=${family};RADV_DEBUG=shaderstats,nocache"
        PASS_REGULAR_EXPRESSION "Spilled VGPRs: 0.*All tests passed" FAIL_REGULAR_EXPRESSION "Spilled VGPRs: [1-9]")
endforeach()
