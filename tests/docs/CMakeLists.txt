minirt_tests(docs minirt_image)
add_dependencies(test_docs minirt)
target_compile_definitions(test_docs PRIVATE MINIRT_PROGRAM_DIR="$<TARGET_FILE_DIR:minirt>")
