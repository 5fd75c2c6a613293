# The settings that all of Kerf's own targets share.

function(kerf_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${KERF_UNITY} UNITY_BUILD_BATCH_SIZE 16)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /EHsc /fp:precise $<$<BOOL:${KERF_STRICT}>:/WX>)
        return()
    endif()
    # A parent project's -ffast-math would remove the checks for NaN, and fused multiply-adds would make results
    # differ between machines. Its -fno-exceptions would stop Kerf from compiling.
    target_compile_options(${target} PRIVATE -fexceptions -fno-fast-math -ffp-contract=off -fno-math-errno
        -fno-semantic-interposition
        -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor
        $<$<BOOL:${KERF_STRICT}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict)  # GCC 12 sees overlaps in plain std::string sums.
    endif()
    if(KERF_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${KERF_SANITIZE} -fno-sanitize-recover=all)
        target_link_options(${target} PUBLIC -fsanitize=${KERF_SANITIZE})
    endif()
endfunction()

# Tests and user interface spend their time in other code, so they are optimised less, which halves their build.
function(kerf_optimise_lightly)
    foreach(target ${ARGN})
        target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
    endforeach()
endfunction()

# Sets `result` to the sources in the named folders, and in the folders below them.
function(kerf_sources result)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# One folder of src as the library kerf_FOLDER. The other arguments go to target_link_libraries.
function(kerf_layer folder)
    kerf_sources(sources ${folder})
    add_library(kerf_${folder} STATIC ${sources})
    kerf_configure(kerf_${folder})
    target_link_libraries(kerf_${folder} ${ARGN})
endfunction()
