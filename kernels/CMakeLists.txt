# The OpenCL C sources, as Qt resources under :/kernels.
qt_add_resources(resources kernels.qrc)
add_library(hashlamp_kernels STATIC ${resources})
target_link_libraries(hashlamp_kernels PRIVATE Qt6::Core)
