# The library that a game links. It needs glm and nothing else.
kerf_sources(library_sources geometry polygon repair cut spline)
add_library(kerf STATIC ${library_sources})
add_library(kerf::kerf ALIAS kerf)
kerf_configure(kerf)
set_target_properties(kerf PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(kerf PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(kerf PUBLIC glm::glm)
if(NOT KERF_APP)
    return()
endif()

# The program's layers. Each may include only those above it in this list.
kerf_layer(look PUBLIC kerf fmt::fmt)
kerf_layer(fruit PUBLIC kerf_look)
kerf_layer(io PUBLIC kerf_fruit nlohmann_json::nlohmann_json PRIVATE assimp::assimp kerf_stb)
kerf_layer(cli PUBLIC kerf_io PRIVATE CLI11::CLI11)
target_include_directories(kerf_look PRIVATE "${PROJECT_SOURCE_DIR}/shaders")
target_compile_definitions(kerf_cli PRIVATE KERF_VERSION="${PROJECT_VERSION}")

kerf_sources(app_sources app)
add_executable(kerf_program ${app_sources})
kerf_configure(kerf_program)
target_link_libraries(kerf_program PRIVATE kerf_cli)
set_target_properties(kerf_program PROPERTIES OUTPUT_NAME kerf RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

# The program looks for share/kerf beside itself. Links let an edited recipe or shader show without a build.
set(data "${PROJECT_BINARY_DIR}/share/kerf")
file(MAKE_DIRECTORY "${data}")
foreach(folder assets shaders)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${data}/${folder}" SYMBOLIC RESULT failed)
    if(failed)
        file(COPY "${PROJECT_SOURCE_DIR}/${folder}" DESTINATION "${data}")
    endif()
endforeach()
if(KERF_FONT)
    file(COPY_FILE "${KERF_FONT}" "${data}/font.otf" ONLY_IF_DIFFERENT)
endif()
