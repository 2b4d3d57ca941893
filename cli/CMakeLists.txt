add_executable(perksim main.cpp)
target_link_libraries(perksim PRIVATE sim)
