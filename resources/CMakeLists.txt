if(HASHLAMP_WINDOW)
    # Objects, which ui/ hands on: from an archive the linker would drop them, since no code names their symbols.
    add_library(hashlamp_icons OBJECT icons/icons.qrc)
    set_target_properties(hashlamp_icons PROPERTIES AUTORCC ON)
    target_link_libraries(hashlamp_icons PRIVATE Qt6::Core)
endif()

# Gives a program its icon, manifest and version resource.
function(hashlamp_windows_resources program description)
    configure_file(windows/program.rc.in ${program}.rc @ONLY)
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${program}.rc)
    target_link_options(${program} PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/MANIFEST:NO>)
endfunction()

if(WIN32)
    hashlamp_windows_resources(hashlamp-cli "Hashlamp command line")
    if(TARGET hashlamp)
        hashlamp_windows_resources(hashlamp "Hashlamp")
        set_target_properties(hashlamp PROPERTIES WIN32_EXECUTABLE ON)
    endif()
    return()
endif()

# The man pages take their commands and options from the programs' own help, so they cannot drift from it.
foreach(program IN LISTS HASHLAMP_PROGRAMS)
    configure_file(man/${program}.1.in ${program}.1.in @ONLY)
    add_custom_command(OUTPUT ${program}.1.gz
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/man/generate.sh
            $<TARGET_FILE:${program}> ${program}.1.in ${program}.1.gz
        DEPENDS ${program} ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.in man/generate.sh man/help-to-roff.awk
        VERBATIM)
    list(APPEND pages ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz)
endforeach()
add_custom_target(manual ALL DEPENDS ${pages})

install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion/hashlamp-cli.bash RENAME hashlamp-cli
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completion/_hashlamp-cli DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES linux/hashlamp.service DESTINATION lib/systemd/system)
install(FILES linux/miner.env DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

if(HASHLAMP_WINDOW)
    install(FILES linux/hashlamp.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES linux/org.hashlamp.Hashlamp.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
    set(theme ${CMAKE_INSTALL_DATADIR}/icons/hicolor)
    install(FILES icons/hashlamp.svg DESTINATION ${theme}/scalable/apps)
    foreach(size IN ITEMS 16 24 32 48 64 128 256)
        install(FILES icons/hashlamp-${size}.png RENAME hashlamp.png DESTINATION ${theme}/${size}x${size}/apps)
    endforeach()
endif()
