# A cross build takes each dependency from the folder that scripts/sources has filled, if it is there.
file(GLOB source_folders LIST_DIRECTORIES ON "${KERF_CACHE}/sources/*")
foreach(folder ${source_folders})
    cmake_path(GET folder FILENAME name)
    string(TOUPPER "${name}" name)
    set(FETCHCONTENT_SOURCE_DIR_${name} "${folder}")
endforeach()
