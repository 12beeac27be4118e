add_executable(kinghunt_faults EXCLUDE_FROM_ALL main.cpp faults.cpp ../../support/sandbox.cpp)
add_dependencies(kinghunt_faults kinghunt)
target_link_libraries(kinghunt_faults PRIVATE kinghunt_core)
target_compile_options(kinghunt_faults PRIVATE -O0)
target_compile_definitions(kinghunt_faults PRIVATE
  KINGHUNT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KINGHUNT_BINARY_DIR="${PROJECT_BINARY_DIR}")
