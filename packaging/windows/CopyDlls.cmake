# Runs at install time. Copies beside the programs each DLL that they or the plugins need, directly or not, from
# dll_folders. A DLL that is in none of them is part of Windows.
#
# file(GET_RUNTIME_DEPENDENCIES) would do, but before CMake 3.27 it lowers names' case, and so finds none on Linux.

set(destination "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
file(GLOB_RECURSE unread "${destination}/*.exe" "${destination}/*.dll")
while(unread)
    list(POP_FRONT unread binary)
    if(CMAKE_INSTALL_DO_STRIP AND strip)
        execute_process(COMMAND "${strip}" "${binary}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
    execute_process(COMMAND ${list_imports} "${binary}" OUTPUT_VARIABLE imports COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[A-Za-z0-9_+.-]+\\.dll" names "${imports}")
    foreach(name IN LISTS names)
        foreach(folder IN LISTS dll_folders)
            if(EXISTS "${folder}/${name}" AND NOT EXISTS "${destination}/${name}")
                file(COPY_FILE "${folder}/${name}" "${destination}/${name}")
                list(APPEND unread "${destination}/${name}")
            endif()
        endforeach()
    endforeach()
endwhile()
