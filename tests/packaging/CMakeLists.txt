if(NOT WIN32)
    add_test(NAME Packaging.ManPageAndCompletionHaveEveryCommandAndOption
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.sh $<TARGET_FILE:hashlamp-cli>
            ${PROJECT_BINARY_DIR}/resources/hashlamp-cli.1.gz)
    set_tests_properties(Packaging.ManPageAndCompletionHaveEveryCommandAndOption PROPERTIES LABELS packaging)
endif()
