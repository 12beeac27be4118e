# What `cmake --install` and the Debian package hold. The program needs none of the other files.
include(GNUInstallDirs)

# Libraries from outside the system's folders are still found after the install.
set_target_properties(kinghunt PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS kinghunt)
install(DIRECTORY strategy/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kinghunt
  FILES_MATCHING PATTERN *.hpp PATTERN builtin EXCLUDE)
install(FILES verifier/cli/completion.bash RENAME kinghunt
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC USE_SOURCE_PERMISSIONS)
# The tutorial starts from this file.
install(FILES tests/fixtures/contestants/plain.c DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

# The package's maintainer is whoever builds it.
foreach(field name email)
  execute_process(COMMAND git config user.${field} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    OUTPUT_VARIABLE git_${field} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endforeach()
if(git_name AND git_email)
  set(CPACK_PACKAGE_CONTACT "${git_name} <${git_email}>")
else()
  cmake_host_system_information(RESULT host QUERY HOSTNAME)
  execute_process(COMMAND id -un OUTPUT_VARIABLE user OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(CPACK_PACKAGE_CONTACT "${user} <${user}@${host}>")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION "Plays a strategy or a contest program from every legal start against
every reply, and gives a proof or a counterexample.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Solutions are compiled when they are verified. g++ brings the static libstdc++ that they link.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, binutils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, fp-compiler, default-jdk-headless, bash-completion")
include(CPack)
