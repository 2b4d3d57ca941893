# The folders whose speed a user feels, and the others.
add_library(sim_engine OBJECT)
foreach(folder rules sampling odds reach stats players run audit)
  perksim_add_folder(sim_engine ${folder})
endforeach()
target_compile_options(sim_engine PRIVATE $<$<CONFIG:Release>:-O2>)

add_library(sim STATIC $<TARGET_OBJECTS:sim_engine>)
# read/formats and read/log are large enough to be compiled apart from the rest of read.
foreach(folder base design read read/formats read/log lint saved study diff tune)
  perksim_add_folder(sim ${folder})
endforeach()

set(fmt fmt::fmt)
if(PERKSIM_FROM_HEADERS OR PERKSIM_STATIC)
  set(fmt fmt::fmt-header-only)
endif()
foreach(target sim_engine sim)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PUBLIC ${fmt} Threads::Threads PRIVATE Boost::headers)
endforeach()
target_link_libraries(sim PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::minizip
                                  PkgConfig::utf8proc PkgConfig::yaml)
target_include_directories(sim SYSTEM PRIVATE ${toml_folder} ${minizip_folder})
# toml++ is slow to compile, and its macros should reach no other file.
set_source_files_properties(read/formats/toml/toml.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
