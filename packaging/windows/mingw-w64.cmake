# Cross-compiles for 64-bit Windows with Debian's mingw-w64, against the Qt in the folder HASHLAMP_WINDOWS_QT.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

set(HASHLAMP_WINDOWS_QT $ENV{HASHLAMP_WINDOWS_QT} CACHE PATH "A Qt for Windows, with Charts and QtKeychain")

# Boost and the OpenCL headers are the same on every system, but /usr/include must stay out of the cross
# compiler's sight. Links to those two folders alone make a root of their own.
set(portable_headers ${CMAKE_BINARY_DIR}/portable-headers)
if(NOT CMAKE_BINARY_DIR MATCHES "/CMakeFiles/")
    file(MAKE_DIRECTORY ${portable_headers}/include)
    foreach(folder IN ITEMS boost CL)
        file(CREATE_LINK /usr/include/${folder} ${portable_headers}/include/${folder} SYMBOLIC)
    endforeach()
    set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${portable_headers}/include)
endif()

set(CMAKE_FIND_ROOT_PATH ${HASHLAMP_WINDOWS_QT} /usr/x86_64-w64-mingw32 ${portable_headers})
set(CMAKE_PREFIX_PATH ${HASHLAMP_WINDOWS_QT} ${portable_headers})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# moc and rcc come from a Qt of the same version for this machine: Debian's, unless QT_HOST_PATH names another.
if(DEFINED ENV{QT_HOST_PATH})
    set(QT_HOST_PATH $ENV{QT_HOST_PATH} CACHE PATH "")
    set(QT_HOST_PATH_CMAKE_DIR $ENV{QT_HOST_PATH}/lib/cmake CACHE PATH "")
else()
    set(QT_HOST_PATH /usr CACHE PATH "")
    set(QT_HOST_PATH_CMAKE_DIR /usr/lib/${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu/cmake CACHE PATH "")
endif()
