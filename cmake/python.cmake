# What the Python wheel holds besides packages/python. A wheel has no links, so the library has one plain name.
set_property(TARGET kerf_c PROPERTY SOVERSION)
set_target_properties(kerf_c PROPERTIES PREFIX lib)
install(TARGETS kerf_c LIBRARY DESTINATION kerf RUNTIME DESTINATION kerf)

# glm is built into the library, so its licence goes with it.
find_file(KERF_GLM_LICENCE NAMES copying.txt copyright PATHS ${glm_SOURCE_DIR} /usr/share/doc/libglm-dev NO_DEFAULT_PATH)
if(KERF_GLM_LICENCE)
    install(FILES "${KERF_GLM_LICENCE}" DESTINATION "${SKBUILD_METADATA_DIR}/licenses" RENAME glm.txt)
endif()
