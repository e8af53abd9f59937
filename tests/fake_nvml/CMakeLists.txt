# Stands in for NVIDIA's management library in the guard's tests.
add_library(fake_nvml MODULE)
hashlamp_sources(fake_nvml ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(fake_nvml PROPERTIES AUTOMOC OFF PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(test_core_guard fake_nvml)
