# Builds files into a target, for embedded_file() of cli/platform/embedded.hpp. The arguments are globs
# from the project's root; editing or adding a file that they match rebuilds the target.
function(perksim_embed target)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE patterns)
  file(GLOB names CONFIGURE_DEPENDS LIST_DIRECTORIES false RELATIVE ${PROJECT_SOURCE_DIR}
       ${patterns})
  set(rows "")
  foreach(name IN LISTS names)
    set(path ${PROJECT_SOURCE_DIR}/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(SIZE ${path} size)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND rows "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "cli/platform/embedded.hpp"

std::vector<perksim::cli::EmbeddedFile> perksim::cli::embedded_files() {
  return {
@rows@  };
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
