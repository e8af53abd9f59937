add_library(hashlamp_ui INTERFACE)
target_link_libraries(hashlamp_ui INTERFACE hashlamp_core Qt6::Widgets Qt6::Charts)
