# Compiler flags for the sources that need an instruction set of their own.
