qt_add_resources(rule_sources ${CMAKE_CURRENT_LIST_DIR}/rules.qrc)
set_source_files_properties(${rule_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(hashlamp_opencl PRIVATE ${rule_sources})
