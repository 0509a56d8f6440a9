# What `cmake --install` and `cpack` deliver.
include(GNUInstallDirs)

install(TARGETS descry)
install(TARGETS descry-full DESTINATION libexec/descry)
install(FILES packaging/descry.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/descry.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME descry)
install(FILES packaging/descry.toml LICENSE CHANGELOG.md TYPE DOC)
install(DIRECTORY docs/ TYPE DOC)

# These suit only a system-wide package.
set(system COMPONENT system EXCLUDE_FROM_ALL)
install(FILES packaging/descry.service DESTINATION /lib/systemd/system ${system})
install(FILES packaging/descry.toml DESTINATION /etc/descry ${system})

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL Unspecified system)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The descry maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "code search and cross-reference engine")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Searches and browses source trees and their history, in a browser and a terminal.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, git, universal-ctags")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cvs, mercurial, subversion")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/conffiles ${PROJECT_SOURCE_DIR}/packaging/postinst)
include(CPack)
