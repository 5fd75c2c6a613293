cmake_minimum_required(VERSION 3.25)
project(slice LANGUAGES CXX)

if(KERF_SOURCE)
    add_subdirectory("${KERF_SOURCE}" kerf)
else()
    find_package(kerf REQUIRED)
endif()

add_executable(slice slice.cpp)
target_link_libraries(slice PRIVATE kerf::kerf)
