find_package(Catch2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS support/*.cpp unit/*.cpp end_to_end/*.cpp)
add_executable(kinghunt_tests EXCLUDE_FROM_ALL ${test_sources})
add_dependencies(kinghunt_tests kinghunt)
target_link_libraries(kinghunt_tests PRIVATE kinghunt_core Catch2::Catch2)
# The tests themselves are quicker to compile than to optimise; what they lean on is not.
file(GLOB test_cases unit/*.cpp end_to_end/*.cpp support/main.cpp)
set_source_files_properties(${test_cases} PROPERTIES COMPILE_OPTIONS -O0)
target_compile_definitions(kinghunt_tests PRIVATE KINGHUNT_CATCH_MAJOR=${Catch2_VERSION_MAJOR}
  KINGHUNT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KINGHUNT_BINARY_DIR="${PROJECT_BINARY_DIR}")

list(APPEND CMAKE_MODULE_PATH ${Catch2_DIR})
include(Catch)
catch_discover_tests(kinghunt_tests)
