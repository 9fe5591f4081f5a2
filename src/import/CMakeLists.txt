# The program that reads models with Assimp for minirt, which looks for it in its own folder.
pkg_check_modules(import_libraries REQUIRED IMPORTED_TARGET assimp pugixml)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# The whole of minirt_format would bring in the image libraries, which take time to load.
set(shared model/file_search.cpp model/mesh_positions.cpp model/weld.cpp text.cpp)
list(TRANSFORM shared PREPEND ../format/)
add_executable(minirt-import ${sources} ${shared})
target_include_directories(minirt-import PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(minirt-import
    PRIVATE minirt_scene PkgConfig::import_libraries nlohmann_json::nlohmann_json fmt::fmt)
set_target_properties(minirt-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
