# The library that a game links. It needs glm and nothing else.
kerf_sources(library_sources library)
list(FILTER library_sources EXCLUDE REGEX "/c_api/[^/]+$")
add_library(kerf STATIC ${library_sources})
add_library(kerf::kerf ALIAS kerf)
kerf_configure(kerf)
set_target_properties(kerf PROPERTIES POSITION_INDEPENDENT_CODE ON)
set(public_headers
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/library/include>" $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(kerf PUBLIC ${public_headers})
target_link_libraries(kerf PUBLIC glm::glm)

# The same library behind a C interface. Its users need neither C++20 nor glm, and see only the C functions.
kerf_sources(c_sources library/c_api)
if(EMSCRIPTEN)
    # This is the core of the npm package. It has no code of Emscripten's round it, so any bundler takes it.
    add_executable(kerf_wasm EXCLUDE_FROM_ALL ${c_sources})
    kerf_configure(kerf_wasm)
    target_compile_definitions(kerf_wasm PRIVATE KERF_VERSION="${PROJECT_VERSION}")
    target_link_libraries(kerf_wasm PRIVATE kerf)
    target_link_options(kerf_wasm PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
        -sINITIAL_MEMORY=16MB -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=_malloc,_free)
    set_target_properties(kerf_wasm PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
else()
    add_library(kerf_c SHARED ${c_sources})
    add_library(kerf::c ALIAS kerf_c)
    kerf_configure(kerf_c)
    target_include_directories(kerf_c PUBLIC ${public_headers})
    target_compile_definitions(kerf_c PRIVATE KERF_VERSION="${PROJECT_VERSION}")
    target_link_libraries(kerf_c PRIVATE kerf)
    target_link_options(kerf_c PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
    set_target_properties(kerf_c PROPERTIES EXPORT_NAME c SOVERSION 2 DEFINE_SYMBOL KERF_C_EXPORTS
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON CXX_STANDARD 20 INTERFACE_COMPILE_FEATURES "")
endif()

if(NOT KERF_APP)
    return()
endif()

# The program's layers. Each may include only those above it in this list.
kerf_layer(support PUBLIC kerf fmt::fmt PRIVATE kerf_cereal kerf_fast_float kerf_icu kerf_minizip kerf_xxhash kerf_zstd)
kerf_layer(content PUBLIC kerf_support)
# Debian's Draco holds another version of tinygltf, whose structs differ, so the real one must be linked first.
kerf_layer(io PUBLIC kerf_content nlohmann_json::nlohmann_json
    PRIVATE kerf_tinygltf draco::draco meshoptimizer::meshoptimizer pugixml::pugixml kerf_fast_float kerf_libdeflate kerf_libwebp kerf_stb)
kerf_layer(simulation PUBLIC kerf_io PRIVATE kerf_bullet)
kerf_layer(render PUBLIC kerf_simulation PRIVATE meshoptimizer::meshoptimizer)
kerf_layer(lesson PUBLIC kerf_render)
kerf_layer(app PUBLIC kerf_lesson kerf_imgui SDL2::SDL2)
target_include_directories(kerf_content PRIVATE "${PROJECT_SOURCE_DIR}/shaders")
# GCC vectorises the solid textures only if it may drop floating-point traps, and leaves their branches unmerged.
target_compile_options(kerf_content PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math;-fno-thread-jumps>")

# This header includes every command's file, so that a new command needs only its line in command.hpp.
file(GLOB command_headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" simulation/commands/*_command.hpp)
list(TRANSFORM command_headers REPLACE "(.+)" "#include \"\\1\"\n")
list(JOIN command_headers "" command_headers)
file(CONFIGURE OUTPUT generated/command_headers.hpp CONTENT "${command_headers}")
target_include_directories(kerf_simulation PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")

# The program has this one read the formats that need Assimp, and looks for it beside itself.
kerf_sources(converter_sources convert)
add_executable(kerf_converter ${converter_sources})
kerf_configure(kerf_converter)
kerf_optimise_lightly(kerf_converter)
target_link_libraries(kerf_converter PRIVATE kerf_io kerf_tinygltf pugixml::pugixml assimp::assimp)
set_target_properties(kerf_converter PROPERTIES OUTPUT_NAME kerf-convert RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
set_source_files_properties(convert/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
target_compile_definitions(kerf_io PRIVATE KERF_CONVERTER="kerf-convert${CMAKE_EXECUTABLE_SUFFIX}")

if(EMSCRIPTEN)
    include("${PROJECT_SOURCE_DIR}/cmake/web.cmake")
    return()
endif()

# A browser has no threads, child processes, OpenGL loader or command line.
target_link_libraries(kerf_support PUBLIC Threads::Threads PRIVATE kerf_libuv)
# On Windows these bring in windows.h, whose macros must not reach the other files of a batch.
set_source_files_properties(support/console.cpp support/process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(kerf_io PRIVATE kerf_libvpx kerf_libyuv kerf_matroska)
# The headers of libebml put common words into the global namespace.
set_source_files_properties(io/video/webm.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(kerf_render PUBLIC kerf_glad)
kerf_layer(cli PUBLIC kerf_lesson CLI11::CLI11)
target_link_libraries(kerf_app PUBLIC kerf_cli)
target_compile_definitions(kerf_cli PRIVATE KERF_VERSION="${PROJECT_VERSION}")

add_executable(kerf_program main.cpp)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT KERF_SANITIZE)  # Sanitizers bring their own operator new.
    target_sources(kerf_program PRIVATE huge_pages.cpp)
    set_source_files_properties(huge_pages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
if(WIN32)
    enable_language(RC)
    foreach(program kerf_program kerf_converter)
        target_sources(${program} PRIVATE "${PROJECT_SOURCE_DIR}/packaging/windows/kerf.rc")
    endforeach()
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    set(utf8_paths "${PROJECT_SOURCE_DIR}/packaging/windows/utf8_paths.cpp")
    set_source_files_properties("${utf8_paths}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    foreach(program kerf_program kerf_converter)
        target_sources(${program} PRIVATE "${utf8_paths}")
        # The symbol is std::codecvt<wchar_t, char, std::mbstate_t>::do_in.
        target_link_options(${program} PRIVATE LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
    endforeach()
endif()
kerf_configure(kerf_program)
target_link_libraries(kerf_program PRIVATE kerf_app)
add_dependencies(kerf_program kerf_converter)
kerf_optimise_lightly(kerf_lesson kerf_cli kerf_app kerf_program)
set_target_properties(kerf_program PROPERTIES OUTPUT_NAME kerf RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

# Nothing builds this target. It gives clang-tidy and editors the flags for the files that only a browser uses.
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS *_web.cpp)
add_library(kerf_web_sources OBJECT EXCLUDE_FROM_ALL ${web_sources})
kerf_configure(kerf_web_sources)
target_link_libraries(kerf_web_sources PRIVATE kerf_app assimp::assimp kerf_tinygltf)

# The program looks for share/kerf beside itself. Links let an edited recipe or shader show without a build.
set(data "${PROJECT_BINARY_DIR}/share/kerf")
file(MAKE_DIRECTORY "${data}")
foreach(folder assets exercises shaders)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${data}/${folder}" SYMBOLIC RESULT failed)
    if(failed)
        file(COPY "${PROJECT_SOURCE_DIR}/${folder}" DESTINATION "${data}")
    endif()
endforeach()
file(COPY_FILE "${KERF_FONT}" "${data}/font.otf" ONLY_IF_DIFFERENT)
file(COPY_FILE "${KERF_CODE_FONT}" "${data}/code-font.ttf" ONLY_IF_DIFFERENT)
