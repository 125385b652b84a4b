# The Python package's extension. pip builds it, by way of pyproject.toml.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy)

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
Python_add_library(python_core MODULE WITH_SOABI ${sources})
target_link_libraries(python_core PRIVATE treasure_maze_core Python::NumPy)
set_target_properties(python_core PROPERTIES OUTPUT_NAME _core C_VISIBILITY_PRESET hidden)
# This copy of the core is never installed as an archive, so it can be optimised with its callers.
set_target_properties(treasure_maze_core PROPERTIES C_VISIBILITY_PRESET hidden
  INTERPROCEDURAL_OPTIMIZATION_RELEASE ${CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE})
install(TARGETS python_core DESTINATION treasure_maze COMPONENT python)
