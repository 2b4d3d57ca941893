include(embed.cmake)

if(WIN32)
  file(GLOB platform CONFIGURE_DEPENDS platform/windows*.cpp)
else()
  file(GLOB platform CONFIGURE_DEPENDS platform/posix*.cpp)
endif()

# Everything but main, so that tests can call the formats directly.
add_library(cli STATIC ${platform} platform/platform.cpp platform/embedded.cpp platform/spool.cpp)
foreach(folder app commands views formats)
  perksim_add_folder(cli ${folder})
endforeach()
perksim_embed(cli data/demo.json data/starters/* data/schema/* cli/formats/html/assets/*)
target_compile_definitions(cli PRIVATE PERKSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(cli PUBLIC sim PRIVATE CLI11::CLI11)
if(PERKSIM_SANITIZE)
  target_compile_options(cli PRIVATE -O0)  # optimising it would take longer than it saves the tests
endif()

add_executable(perksim main.cpp)
target_link_libraries(perksim PRIVATE cli)

add_subdirectory(install)
