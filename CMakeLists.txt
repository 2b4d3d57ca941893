cmake_minimum_required(VERSION 3.20)
project(perksim VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Monte Carlo simulator and linter for level-up systems")

option(PERKSIM_TESTS "Build the tests (needs Boost.Test)" ON)
option(PERKSIM_WERROR "Treat compiler warnings as errors" OFF)
option(PERKSIM_SANITIZE "Build with the sanitizers, and check invariants" OFF)
option(PERKSIM_STATIC "Link every library into the program, as the packages do" OFF)
option(PERKSIM_FROM_HEADERS
       "Compile fmt and Boost.Test too, if those installed are for another standard library" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add rounds differently, which would make reports differ between CPUs.
add_compile_options(-ffp-contract=off)
# Full optimisation goes to the engine alone (see sim/). Elsewhere it would make the first build
# several times as long, for code that runs once.
add_compile_options($<$<CONFIG:Release>:-O1>)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # false alarms inside std::string (GCC bug 105329)
endif()
if(PERKSIM_WERROR)
  add_compile_options(-Werror)
endif()
if(MINGW)
  add_compile_options(-Wa,-mbig-obj)  # a whole folder has more sections than the usual format holds
  add_link_options(-Wl,--stack,8388608)  # 8 MiB for each thread, as on Linux
endif()
if(PERKSIM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  # These four test every use of a member, after which clang inlines almost nothing. The address
  # sanitizer stops a null or stray pointer anyway, and scripts/fuzz has them on for the readers.
  add_compile_options(-fno-sanitize=null,alignment,vptr,object-size)
  add_compile_definitions(_GLIBCXX_ASSERTIONS PERKSIM_CHECK_INVARIANTS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)  # Boost's own CMake files, as CMake 3.30 has retired FindBoost
endif()
find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED)
if(PERKSIM_STATIC)
  include(scripts/static_libraries.cmake)
else()
  find_package(fmt REQUIRED)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
  pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)
  pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
endif()
# toml++ is compiled from its headers in every build, as sim/read/formats/toml/library.hpp fixes it.
find_path(toml_folder toml++/toml.h REQUIRED)
# Some releases of minizip tell pkg-config this folder, and others the one inside it.
find_path(minizip_folder minizip/unzip.h REQUIRED)

# Adds the .cpp files of a folder and its subfolders to a target. With CMAKE_UNITY_BUILD they
# compile as one file, which saves most of the time of a clean build and of clang-tidy.
function(perksim_add_folder target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
  string(MAKE_C_IDENTIFIER ${folder} group)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

add_subdirectory(sim)
add_subdirectory(cli)
if(PERKSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
