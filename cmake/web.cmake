# Links the program for a browser, and lays the page beside it in the folder KERF_WEB_FOLDER.
set(KERF_WEB_FOLDER "${PROJECT_SOURCE_DIR}/build/web" CACHE PATH "Where the page and the program go")
set(staged "${PROJECT_BINARY_DIR}/page")  # The files gather here under their plain names.
set(modules "${KERF_CACHE}/page/node_modules")
set(imports "${PROJECT_SOURCE_DIR}/packaging/web/imports.js")

add_executable(kerf_program main_web.cpp)
kerf_configure(kerf_program)
kerf_optimise_lightly(kerf_lesson kerf_app kerf_program)
target_link_libraries(kerf_program PRIVATE kerf_app)
set_target_properties(kerf_program PROPERTIES OUTPUT_NAME kerf LINK_DEPENDS "${imports}" RUNTIME_OUTPUT_DIRECTORY "${staged}")

set(entry_points start run_frame is_starting save_state report notify open_file open_link lesson press submit begin_cut end_cut due_job
    may_pick_files cancel_drag)
list(TRANSFORM entry_points PREPEND _kerf_)
list(JOIN entry_points , entry_points)

# The optimiser that comes with conda-forge's Emscripten fails above -O1. The code has been optimised by then.
# The page calls the first two of the exported methods, and SDL's sound needs the others.
target_link_options(kerf_program PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createKerf
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=128MB -sSTACK_SIZE=4MB
    -sEXPORTED_RUNTIME_METHODS=FS,ccall,autoResumeAudioContext,dynCall --no-entry
    -sEXPORTED_FUNCTIONS=${entry_points}
    "SHELL:--js-library \"${imports}\""
    "SHELL:--embed-file \"${KERF_FONT}@/kerf/font.otf\"")
foreach(folder assets shaders)
    target_link_options(kerf_program PRIVATE "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/${folder}@/kerf/${folder}\"")
    file(GLOB_RECURSE embedded CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*")
    set_property(TARGET kerf_program APPEND PROPERTY LINK_DEPENDS ${embedded})
endforeach()
file(GLOB exercises RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/exercises/*.py")
foreach(file ${exercises})
    target_link_options(kerf_program PRIVATE "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/${file}@/kerf/${file}\"")
    set_property(TARGET kerf_program APPEND PROPERTY LINK_DEPENDS "${PROJECT_SOURCE_DIR}/${file}")
endforeach()

# The converter runs in a worker, which the page starts when it gets a file that needs it.
add_dependencies(kerf_program kerf_converter)
set_target_properties(kerf_converter PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${staged}")
target_link_options(kerf_converter PRIVATE -O1 -Wl,--strip-all -fwasm-exceptions -sENVIRONMENT=worker -sMODULARIZE
    -sEXPORT_NAME=createKerfConverter -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINITIAL_MEMORY=32MB -sEXPORTED_RUNTIME_METHODS=FS,ccall
    --no-entry -sEXPORTED_FUNCTIONS=_kerf_convert)

file(MAKE_DIRECTORY "${staged}")
file(GLOB scripts RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/packaging/web/*.js")
list(REMOVE_ITEM scripts packaging/web/imports.js)
foreach(file ${scripts} packaging/web/lesson/python_worker.js packaging/web/index.html packaging/web/page.css packaging/kerf.svg)
    configure_file("${PROJECT_SOURCE_DIR}/${file}" "${staged}/" COPYONLY)
endforeach()
configure_file("${modules}/fflate/umd/index.js" "${staged}/fflate.js" COPYONLY)
configure_file("${modules}/mediabunny/dist/bundles/mediabunny.min.cjs" "${staged}/mediabunny.js" COPYONLY)
# Many hosts give a file that ends in .mjs a content type with which a browser will not run it.
foreach(file pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip)
    string(REPLACE .mjs .js name ${file})
    configure_file("${modules}/pyodide/${file}" "${staged}/pyodide/${name}" COPYONLY)
endforeach()

set(bundle "${CMAKE_COMMAND}" -E env "NODE_PATH=${modules}" "${modules}/.bin/esbuild" --bundle --minify --target=es2022 --log-level=warning
    "--outdir=${staged}")
add_custom_target(kerf_page ALL VERBATIM WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/packaging/web/lesson"
    COMMAND ${bundle} lesson.js --global-name=KerfLessons
    COMMAND ${bundle} editor.js --format=esm
    COMMAND "${CMAKE_COMMAND}" "-DFROM=${staged}" "-DTO=${KERF_WEB_FOLDER}" -P "${PROJECT_SOURCE_DIR}/cmake/name_by_content.cmake")
add_dependencies(kerf_page kerf_program)

foreach(file LICENSE NOTICES.md)
    configure_file("${PROJECT_SOURCE_DIR}/${file}" "${KERF_WEB_FOLDER}/${file}" COPYONLY)
endforeach()
foreach(package codemirror fflate lit-html mediabunny)
    configure_file("${modules}/${package}/LICENSE" "${KERF_WEB_FOLDER}/licences/${package}.txt" COPYONLY)
endforeach()
configure_file("${EMSCRIPTEN_ROOT_PATH}/LICENSE" "${KERF_WEB_FOLDER}/licences/emscripten.txt" COPYONLY)
configure_file("${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT" "${KERF_WEB_FOLDER}/licences/musl.txt" COPYONLY)
kerf_copy_licences("${KERF_WEB_FOLDER}/licences")
