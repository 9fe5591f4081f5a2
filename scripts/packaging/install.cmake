# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
set(packaging ${CMAKE_CURRENT_LIST_DIR})
set(data ${CMAKE_INSTALL_DATADIR})

set(manual ${PROJECT_BINARY_DIR}/minirt.1.gz)
add_custom_command(OUTPUT ${manual} COMMAND gzip -9n < ${packaging}/minirt.1 > ${manual} DEPENDS ${packaging}/minirt.1)
add_custom_target(manual ALL DEPENDS ${manual})
add_dependencies(minirt manual)

install(TARGETS minirt)
install(DIRECTORY scenes DESTINATION ${data}/minirt)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md ${packaging}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${packaging}/completion.bash DESTINATION ${data}/bash-completion/completions RENAME minirt)
install(FILES ${packaging}/minirt.desktop DESTINATION ${data}/applications)
install(FILES ${packaging}/minirt.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${packaging}/minirt.xml DESTINATION ${data}/mime/packages)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The minirt maintainers <minirt@localhost>")
set(CPACK_PACKAGE_DESCRIPTION "Opens the scenes of the 42 School's miniRT in a live window, edits and saves them,
and writes their pictures to image files. It traces on the CPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
