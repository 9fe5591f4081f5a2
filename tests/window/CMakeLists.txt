find_package(X11 REQUIRED)
minirt_tests(window minirt_window X11::X11 fmt::fmt TBB::tbb)
add_dependencies(test_window minirt)
target_compile_definitions(test_window PRIVATE MINIRT_PROGRAM="$<TARGET_FILE:minirt>")
set_source_files_properties(desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # Xlib defines None, Status and more.
if(MINIRT_SANITIZE MATCHES thread)
    target_compile_definitions(test_window PRIVATE MINIRT_THREAD_SANITIZER)
endif()
set_tests_properties(window PROPERTIES COST 100)  # It takes longest, so it starts first.
