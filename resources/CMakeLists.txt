if(HASHLAMP_WINDOW)
    # Linked as objects: from an archive the linker would drop them, since no code names a resource's symbols.
    add_library(hashlamp_icons OBJECT icons/icons.qrc)
    set_target_properties(hashlamp_icons PROPERTIES AUTORCC ON)
    target_link_libraries(hashlamp_icons PRIVATE Qt6::Core)
    target_link_libraries(hashlamp_ui INTERFACE $<TARGET_OBJECTS:hashlamp_icons>)
endif()
