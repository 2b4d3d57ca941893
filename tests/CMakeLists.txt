add_library(test_support OBJECT)
perksim_add_folder(test_support support)
target_link_libraries(test_support PUBLIC sim Boost::headers PRIVATE nlohmann_json::nlohmann_json)
if(PERKSIM_FROM_HEADERS)
  # support/main.cpp then holds all of Boost.Test.
  set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  find_package(Boost 1.74 REQUIRED COMPONENTS unit_test_framework)
  target_link_libraries(test_support PUBLIC Boost::unit_test_framework)
  target_compile_definitions(test_support PUBLIC BOOST_TEST_DYN_LINK)
endif()
# Optimising the tests themselves would take longer than running them.
target_compile_options(test_support PUBLIC -O0)
# A fixture local to its file looks to g++ like a header's once the folder is joined into one.
target_compile_options(test_support PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# One program a folder, so that a change relinks little and CTest runs them side by side.
# Each runs in the project's root and finds the real program through PERKSIM.
foreach(folder layers base design read rules sampling odds reach lint stats players run saved study
               diff tune audit cli released)
  add_executable(test_${folder})
  perksim_add_folder(test_${folder} ${folder})
  target_link_libraries(test_${folder} PRIVATE test_support)
  add_test(NAME ${folder} COMMAND test_${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "PERKSIM=$<TARGET_FILE:perksim>")
endforeach()
# By far the longest, so it starts first and the others run beside it.
set_tests_properties(cli PROPERTIES COST 1000)
perksim_add_folder(test_read read/formats)
perksim_add_folder(test_read read/log)
add_dependencies(test_cli perksim)
add_dependencies(test_released perksim)
target_link_libraries(test_cli PRIVATE cli)

add_executable(bench)
perksim_add_folder(bench bench)
target_sources(bench PRIVATE support/random_web.cpp)
target_link_libraries(bench PRIVATE sim)
add_dependencies(bench perksim)

# It links nothing, which proves that the toy game shares no code with perksim.
add_library(toy OBJECT toy_game/data.cpp toy_game/design.cpp toy_game/toy_game.cpp)
target_include_directories(toy PUBLIC ${PROJECT_SOURCE_DIR})
add_executable(toy_game toy_game/main.cpp)
target_link_libraries(toy_game PRIVATE toy)
target_link_libraries(test_audit PRIVATE toy)
