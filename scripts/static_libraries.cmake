# The libraries of a PERKSIM_STATIC build, under the names that their own CMake and pkg-config files
# give them. Those files lead to shared libraries, and only to this system's.

add_link_options(-static)

# static_library(TARGET HEADER [ARCHIVE...])
function(static_library target header)
  add_library(${target} INTERFACE IMPORTED)
  string(MAKE_C_IDENTIFIER ${header} name)
  find_path(${name}_folder ${header} REQUIRED)
  target_include_directories(${target} INTERFACE ${${name}_folder})
  foreach(archive IN LISTS ARGN)
    find_library(${archive}_archive lib${archive}.a REQUIRED)
    target_link_libraries(${target} INTERFACE ${${archive}_archive})
  endforeach()
endfunction()

static_library(fmt::fmt-header-only fmt/format.h)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)
static_library(CLI11::CLI11 CLI/App.hpp)
static_library(nlohmann_json::nlohmann_json nlohmann/json.hpp)
static_library(pugixml::pugixml pugixml.hpp pugixml)
static_library(PkgConfig::minizip minizip/unzip.h minizip z)
static_library(PkgConfig::utf8proc utf8proc.h utf8proc)
target_compile_definitions(PkgConfig::utf8proc INTERFACE UTF8PROC_STATIC)
static_library(PkgConfig::yaml yaml.h yaml)
target_compile_definitions(PkgConfig::yaml INTERFACE YAML_DECLARE_STATIC)
