# The installed files keep the checkout's layout, so that the scenes' relative paths hold.
if(WIN32)
  set(programs .)
  set(data .)
  set(manual .)
else()
  set(programs ${CMAKE_INSTALL_BINDIR})
  set(data ${CMAKE_INSTALL_DATADIR}/itemlab)
  set(manual ${CMAKE_INSTALL_DOCDIR})
endif()
install(TARGETS itemlab RUNTIME DESTINATION ${programs})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets ${PROJECT_SOURCE_DIR}/scripts DESTINATION ${data}
        PATTERN packaging EXCLUDE REGEX "/(scripts/(run|build|package-windows)|vscode/pack)$" EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual} PATTERN *.sh EXCLUDE)
if(WIN32)
  return() # scripts/package-windows adds the fonts and the notices
endif()

install(FILES itemlab.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME itemlab)
install(FILES itemlab.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _itemlab)

install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" \"-DPROGRAM=$<TARGET_FILE:itemlab>\" -DVERSION=${PROJECT_VERSION}
  -P \"${CMAKE_CURRENT_SOURCE_DIR}/man.cmake\" WORKING_DIRECTORY \"${CMAKE_CURRENT_BINARY_DIR}\")")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/itemlab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The notices are taken from the headers that were really compiled in.
function(read_notice variable path pattern)
  file(READ ${path} header)
  if(NOT header MATCHES "${pattern}")
    message(FATAL_ERROR "${path} has no copyright notice where one was expected")
  endif()
  string(REGEX REPLACE "\n\\*+ ?" "\n" notice "${CMAKE_MATCH_0}")
  set(${variable} "${notice}" PARENT_SCOPE)
endfunction()
find_file(LUA_HEADER lua.h HINTS ${LUA_INCLUDE_DIRS} REQUIRED)
read_notice(LUA_NOTICE ${LUA_HEADER} "Copyright \\(C\\) [-0-9]+ Lua.org, PUC-Rio\\.\n.*DEALINGS IN THE SOFTWARE\\.")
read_notice(KHRONOS_NOTICE ${PROJECT_SOURCE_DIR}/third_party/glad/include/KHR/khrplatform.h
            "Copyright \\(c\\) .*DEALINGS IN THE MATERIALS\\.")
configure_file(${PROJECT_SOURCE_DIR}/third_party/NOTICES.in NOTICES @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/NOTICES DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "itemlab maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "bring objects to life with Lua scripts that reload while they run")
set(CPACK_PACKAGE_DESCRIPTION "A workbench for behaviours: flight models, position-based dynamics, toys and
vehicles, written as item scripts in the style of the cluster platform.")
set(CPACK_PACKAGE_FILE_NAME itemlab-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libgl1, libegl1, libgl1-mesa-dri, libglx-mesa0, libegl-mesa0, fonts-dejavu-core, fonts-vlgothic")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, ffmpeg, lua-check, nodejs")
include(CPack)
