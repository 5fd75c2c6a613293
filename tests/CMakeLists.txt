find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
include(GoogleTest)

# One folder as the test program kerf_FOLDER_tests. The other arguments are its libraries.
function(kerf_tests folder)
    kerf_sources(sources ${folder})
    add_executable(kerf_${folder}_tests ${sources})
    kerf_configure(kerf_${folder}_tests)
    kerf_optimise_lightly(kerf_${folder}_tests)
    target_link_libraries(kerf_${folder}_tests PRIVATE kerf_test_helpers GTest::gmock GTest::gtest_main ${ARGN})
    gtest_discover_tests(kerf_${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

kerf_sources(helper_sources helpers)
add_library(kerf_test_helpers STATIC ${helper_sources})
kerf_configure(kerf_test_helpers)
target_include_directories(kerf_test_helpers PUBLIC .)
target_link_libraries(kerf_test_helpers PUBLIC kerf)

add_executable(kerf_soak soak/soak.cpp)
kerf_configure(kerf_soak)
target_link_libraries(kerf_soak PRIVATE kerf_test_helpers)

add_executable(kerf_released_api release/released_api.cpp)
kerf_configure(kerf_released_api)
target_link_libraries(kerf_released_api PRIVATE kerf::kerf)
add_test(NAME Release.AProgramThatFollowsTheManualStillWorks COMMAND kerf_released_api)
add_test(NAME Grade.FunctionsAreMarked COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/exercises/marking_test.py")

kerf_tests(library kerf::c)
kerf_tests(thread Threads::Threads)
if(NOT KERF_SANITIZE)  # Sanitizers bring their own operator new.
    kerf_tests(memory)
endif()
if(KERF_SANITIZE MATCHES "fuzzer")
    add_executable(kerf_fuzz fuzz/boards.cpp fuzz/parsers.cpp)
    kerf_configure(kerf_fuzz)
    target_include_directories(kerf_fuzz PRIVATE .)
    target_link_libraries(kerf_fuzz PRIVATE kerf_simulation)
    target_link_options(kerf_fuzz PRIVATE -fsanitize=fuzzer)
elseif(KERF_APP)
    kerf_tests(program kerf_app)
    target_sources(kerf_program_tests PRIVATE fuzz/boards.cpp fuzz/parsers.cpp)  # So that they are built and linted with the rest.
    target_compile_definitions(kerf_program_tests PRIVATE
        KERF_BUILD_DIR="${PROJECT_BINARY_DIR}" KERF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    add_dependencies(kerf_program_tests kerf_program)
    file(CREATE_LINK ../kerf-convert "${CMAKE_CURRENT_BINARY_DIR}/kerf-convert" SYMBOLIC)  # It is looked for beside the program.
endif()
