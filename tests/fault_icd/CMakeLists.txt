if(WIN32)
    return()
endif()

add_library(hashlamp_fault_icd MODULE)
hashlamp_sources(hashlamp_fault_icd ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hashlamp_fault_icd PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(hashlamp_fault_icd PROPERTIES
    AUTOMOC OFF CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(hashlamp_test_support hashlamp_fault_icd)
