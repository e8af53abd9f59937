add_library(hashlamp_opencl STATIC)
hashlamp_sources(hashlamp_opencl ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hashlamp_opencl PUBLIC hashlamp_core PRIVATE hashlamp_kernels)
include(rules/resources.cmake OPTIONAL)
