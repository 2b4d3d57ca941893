add_library(sim STATIC)
foreach(folder base design read rules lint stats run study)
  perksim_add_folder(sim ${folder})
endforeach()
target_include_directories(sim PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sim
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE Boost::headers nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::minizip
          PkgConfig::utf8proc)
