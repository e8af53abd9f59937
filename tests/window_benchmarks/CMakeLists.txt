# It reads each thread's processor time from /proc.
if(LINUX AND HASHLAMP_WINDOW)
    add_executable(window_benchmark EXCLUDE_FROM_ALL)
    hashlamp_sources(window_benchmark ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(window_benchmark PRIVATE hashlamp_window_harness)
endif()
