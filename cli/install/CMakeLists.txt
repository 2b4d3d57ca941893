# What `cmake --install` and the packages hold.

# A cross build cannot run what it builds, so it takes these files from a native build or goes without.
set(PERKSIM_SHELL_HELP "" CACHE PATH "For a cross build: the cli/install folder of a native build")
set(help ${PERKSIM_SHELL_HELP})
if(NOT CMAKE_CROSSCOMPILING)
  set(help ${CMAKE_CURRENT_BINARY_DIR})
  add_executable(write_shell_help)
  perksim_add_folder(write_shell_help ../install)
  target_link_libraries(write_shell_help PRIVATE cli)
  add_custom_command(OUTPUT perksim.1 perksim.bash _perksim perksim.fish
                     COMMAND write_shell_help DEPENDS write_shell_help)
  add_custom_target(shell_help DEPENDS perksim.1)
  # So that a build of the program alone, as by scripts/run, can be installed.
  add_dependencies(perksim shell_help)
endif()

if(WIN32)
  # One folder, with the program in plain sight.
  set(programs .)
  set(manual .)
  set(shared share)
  set(licenses licenses)
else()
  include(GNUInstallDirs)
  set(programs ${CMAKE_INSTALL_BINDIR})
  set(shared ${CMAKE_INSTALL_DATADIR})
  set(manual ${shared}/perksim)
  set(licenses ${CMAKE_INSTALL_DOCDIR}/licenses)
endif()

install(TARGETS perksim DESTINATION ${programs})
# Laid out as in the checkout, so that the manual's links and commands work there too.
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/data DESTINATION ${manual})
if(help)
  install(FILES ${help}/perksim.1 DESTINATION ${shared}/man/man1)
  install(FILES ${help}/perksim.bash DESTINATION ${shared}/bash-completion/completions RENAME perksim)
  install(FILES ${help}/_perksim DESTINATION ${shared}/zsh/vendor-completions)
  install(FILES ${help}/perksim.fish DESTINATION ${shared}/fish/vendor_completions.d)
endif()

# The licences of what is compiled or linked in, from the Debian packages that this system has.
string(REGEX MATCH "^[0-9]+" gcc ${CMAKE_CXX_COMPILER_VERSION})
set(linked libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev libcli11-dev libfmt-dev
           nlohmann-json3-dev libminizip-dev libpugixml-dev libutf8proc-dev libyaml-dev
           libtomlplusplus-dev)
if(WIN32)
  list(APPEND linked libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base)
elseif(PERKSIM_STATIC)
  list(APPEND linked zlib1g-dev libc6-dev libstdc++-${gcc}-dev)
endif()
foreach(package IN LISTS linked)
  set(copyright /usr/share/doc/${package}/copyright)
  if(EXISTS ${copyright})
    install(FILES ${copyright} DESTINATION ${licenses} RENAME ${package}.txt)
    # For the longer licences these files only point to a shared copy.
    file(READ ${copyright} text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" cited "${text}")
    list(APPEND common ${cited})
  elseif(PERKSIM_STATIC)
    install(CODE "message(FATAL_ERROR \"A static program must ship with ${copyright}\")")
  endif()
endforeach()
list(REMOVE_DUPLICATES common)
foreach(path IN LISTS common)
  cmake_path(GET path FILENAME name)
  file(REAL_PATH ${path} path)
  install(FILES ${path} DESTINATION ${licenses}/common-licenses RENAME ${name} OPTIONAL)
endforeach()
