# Links the program for a browser, and lays the page beside it in the folder KERF_WEB_FOLDER.
set(KERF_WEB_FOLDER "${PROJECT_SOURCE_DIR}/build/web" CACHE PATH "Where the page and the program go")
set(fflate "${KERF_CACHE}/fflate/node_modules/fflate")
set(mediabunny "${KERF_CACHE}/mediabunny/node_modules/mediabunny")
set(imports "${PROJECT_SOURCE_DIR}/packaging/web/imports.js")

add_executable(kerf_program main_web.cpp)
kerf_configure(kerf_program)
kerf_optimise_lightly(kerf_lesson kerf_app kerf_program)
target_link_libraries(kerf_program PRIVATE kerf_app)
set_target_properties(kerf_program PROPERTIES OUTPUT_NAME kerf LINK_DEPENDS "${imports}" RUNTIME_OUTPUT_DIRECTORY "${KERF_WEB_FOLDER}")

# The optimiser that comes with conda-forge's Emscripten fails above -O1. The code has been optimised by then.
# The page calls the first two of the exported methods, and SDL's sound needs the others.
target_link_options(kerf_program PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createKerf
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=128MB -sSTACK_SIZE=4MB
    -sEXPORTED_RUNTIME_METHODS=FS,ccall,autoResumeAudioContext,dynCall --no-entry
    -sEXPORTED_FUNCTIONS=_kerf_start,_kerf_run_frame,_kerf_open_file,_kerf_open_link,_kerf_notify,_kerf_is_starting,_kerf_save_state,_kerf_report
    "SHELL:--js-library \"${imports}\""
    "SHELL:--embed-file \"${KERF_FONT}@/kerf/font.otf\"")
foreach(folder assets shaders)
    target_link_options(kerf_program PRIVATE "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/${folder}@/kerf/${folder}\"")
    file(GLOB_RECURSE embedded CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*")
    set_property(TARGET kerf_program APPEND PROPERTY LINK_DEPENDS ${embedded})
endforeach()

# The converter runs in a worker, which the page starts when it gets a file that needs it.
add_dependencies(kerf_program kerf_converter)
set_target_properties(kerf_converter PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${KERF_WEB_FOLDER}")
target_link_options(kerf_converter PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions -sENVIRONMENT=worker -sMODULARIZE
    -sEXPORT_NAME=createKerfConverter -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINITIAL_MEMORY=32MB -sEXPORTED_RUNTIME_METHODS=FS,ccall
    --no-entry -sEXPORTED_FUNCTIONS=_kerf_convert)

file(MAKE_DIRECTORY "${KERF_WEB_FOLDER}")
file(GLOB scripts RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/packaging/web/*.js")
list(REMOVE_ITEM scripts packaging/web/imports.js)
foreach(file ${scripts} packaging/web/index.html packaging/kerf.svg LICENSE NOTICES.md)
    configure_file("${PROJECT_SOURCE_DIR}/${file}" "${KERF_WEB_FOLDER}/" COPYONLY)
endforeach()
configure_file("${fflate}/umd/index.js" "${KERF_WEB_FOLDER}/fflate.js" COPYONLY)
configure_file("${fflate}/LICENSE" "${KERF_WEB_FOLDER}/licences/fflate.txt" COPYONLY)
configure_file("${mediabunny}/dist/bundles/mediabunny.min.cjs" "${KERF_WEB_FOLDER}/mediabunny.js" COPYONLY)
configure_file("${mediabunny}/LICENSE" "${KERF_WEB_FOLDER}/licences/mediabunny.txt" COPYONLY)
configure_file("${EMSCRIPTEN_ROOT_PATH}/LICENSE" "${KERF_WEB_FOLDER}/licences/emscripten.txt" COPYONLY)
configure_file("${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT" "${KERF_WEB_FOLDER}/licences/musl.txt" COPYONLY)
kerf_copy_licences("${KERF_WEB_FOLDER}/licences")
