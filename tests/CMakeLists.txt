find_package(Catch2 REQUIRED)

# The program test_NAME, from every source in the calling folder.
function(minirt_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(test_${name} PRIVATE MINIRT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_compile_options(test_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    target_link_libraries(test_${name} PRIVATE Catch2::Catch2WithMain ${ARGN})
    file(CREATE_LINK ${PROJECT_BINARY_DIR}/minirt-import ${CMAKE_CURRENT_BINARY_DIR}/minirt-import SYMBOLIC)
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
