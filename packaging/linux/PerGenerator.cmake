# CPack reads this once for each generator. After the common files, install the component of that name.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_folder)
list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_folder} Hashlamp ${CPACK_GENERATOR} /)
