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
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${EMSCRIPTEN}>,-fwasm-exceptions,-fexceptions> -fno-fast-math -ffp-contract=off -fno-math-errno
        $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fno-semantic-interposition>
        -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor
        $<$<BOOL:${KERF_STRICT}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict)  # GCC 12 sees overlaps in plain std::string sums.
    endif()
    if(CMAKE_SIZEOF_VOID_P EQUAL 4)
        # Here every index that is added to an iterator changes its sign, which is harmless for arrays that fit in memory.
        target_compile_options(${target} PRIVATE -Wno-sign-conversion)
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

# Sets `result` to the sources in the named folders, and in the folders below them. A file NAME_web.cpp is only
# for the browser, where it takes the place of NAME.cpp.
function(kerf_sources result)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    set(left_out ${sources})
    list(FILTER left_out INCLUDE REGEX "_web\\.cpp$")
    if(EMSCRIPTEN)
        list(TRANSFORM left_out REPLACE "_web\\.cpp$" ".cpp")
        list(FILTER sources EXCLUDE REGEX "/(app/window/([a-z]+_command|run_outputs)|io/video/webm)\\.cpp$")
    endif()
    list(REMOVE_ITEM sources ${left_out})
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# One folder of src as the library kerf_FOLDER. The other arguments go to target_link_libraries.
function(kerf_layer folder)
    kerf_sources(sources ${folder})
    add_library(kerf_${folder} STATIC ${sources})
    kerf_configure(kerf_${folder})
    target_link_libraries(kerf_${folder} ${ARGN})
endfunction()

# Copies into a folder the licences of what is built into the program, or lies beside it, as Debian ships them. A
# cross build links everything statically.
function(kerf_copy_licences folder)
    set(packages fonts-inter fonts-jetbrains-mono libcereal-dev libcli11-dev libfast-float-dev libglm-dev libimgui-dev libstb-dev libxxhash-dev nlohmann-json3-dev python3-glad)
    if(CMAKE_CROSSCOMPILING)
        list(APPEND packages libassimp-dev libbullet-dev libdeflate-dev libdraco-dev libfmt-dev libicu-dev libmeshoptimizer-dev libminizip-dev
            libsdl2-dev libtinygltf-dev libpugixml-dev libutfcpp-dev libuv1-dev libwebp-dev zlib1g-dev libzstd-dev
            libebml-dev libmatroska-dev libvpx-dev libyuv-dev mingw-w64-common)
    endif()
    file(MAKE_DIRECTORY "${folder}")
    foreach(package ${packages})
        if(EXISTS "/usr/share/doc/${package}/copyright")
            configure_file("/usr/share/doc/${package}/copyright" "${folder}/${package}.txt" COPYONLY)
        endif()
    endforeach()
endfunction()
