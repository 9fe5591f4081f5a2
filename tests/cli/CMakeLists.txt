minirt_tests(cli minirt_image)
add_dependencies(test_cli minirt)
target_compile_definitions(test_cli PRIVATE MINIRT_PROGRAM_DIR="$<TARGET_FILE_DIR:minirt>")
