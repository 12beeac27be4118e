add_subdirectory(benchmark)
add_subdirectory(benchmark/faults)

find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  message(STATUS "Catch2 is not found, so there are no tests")
  return()
endif()

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS support/*.cpp unit/*.cpp threads/*.cpp
  end_to_end/*.cpp)
add_executable(kinghunt_tests EXCLUDE_FROM_ALL ${test_sources})
add_dependencies(kinghunt_tests kinghunt)
# Each build of the program has cache entries of its own, so those of earlier builds can go.
add_custom_command(TARGET kinghunt_tests POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${PROJECT_BINARY_DIR}/test-cache)
target_link_libraries(kinghunt_tests PRIVATE kinghunt_core Catch2::Catch2)
# The tests themselves are quicker to compile than to optimise; what they lean on is not.
target_compile_options(kinghunt_tests PRIVATE -O0)
set_source_files_properties(support/mutant.cpp support/reference.cpp support/random_code.cpp
  unit/marks_test.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
list(FILTER test_sources INCLUDE REGEX "_test\\.cpp$")
unite_by_folder(kinghunt_tests ${test_sources})
target_compile_definitions(kinghunt_tests PRIVATE KINGHUNT_CATCH_MAJOR=${Catch2_VERSION_MAJOR}
  KINGHUNT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KINGHUNT_BINARY_DIR="${PROJECT_BINARY_DIR}")

# The tests of what threads share, under ThreadSanitizer. It cannot see into oneTBB's scheduler, so
# they start their own threads, and only the code that they need is built.
file(GLOB thread_tests CONFIGURE_DEPENDS threads/*.cpp)
set(shared_code players/strategy/memo.cpp players/strategy/cursor.cpp
  players/strategy/builtin_simple.cpp players/program/memo.cpp search/coverage.cpp
  system/machine.cpp system/stop.cpp ../reports/result.cpp)
list(TRANSFORM shared_code PREPEND ${PROJECT_SOURCE_DIR}/verifier/)
add_executable(thread_tests EXCLUDE_FROM_ALL support/main.cpp ${thread_tests} ${shared_code})
target_link_libraries(thread_tests PRIVATE TBB::tbb fmt::fmt Catch2::Catch2)
target_compile_definitions(thread_tests PRIVATE KINGHUNT_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
target_compile_options(thread_tests PRIVATE -O0 -g1 -fsanitize=thread)
target_link_options(thread_tests PRIVATE -fsanitize=thread)

list(APPEND CMAKE_MODULE_PATH ${Catch2_DIR})
include(Catch)
catch_discover_tests(kinghunt_tests TEST_SPEC ~[slow]~[.]
  PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped, for want of")
catch_discover_tests(kinghunt_tests TEST_SPEC [slow] PROPERTIES LABELS slow)
