# A project as a user of an earlier release would have written it.
cmake_minimum_required(VERSION 3.25)
project(released_api LANGUAGES CXX)

find_package(kerf 0.1 REQUIRED)
add_executable(released_api released_api.cpp)
target_link_libraries(released_api PRIVATE kerf::kerf)
