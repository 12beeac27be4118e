cmake_minimum_required(VERSION 4.4)
project(kinghunt VERSION 1.1.0 LANGUAGES CXX
  DESCRIPTION "Proves or refutes solutions to the olympiad problem King hunt")

include(cmake/versions.cmake)

option(BUILD_TESTING "Offer the tests and the benchmark as targets" ON)
option(KINGHUNT_WERROR "Treat warnings as errors" OFF)
option(KINGHUNT_FUZZ "Build the libFuzzer targets (needs clang++)" OFF)
option(KINGHUNT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(KINGHUNT_UNITY "Compile each folder as one unit" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O2)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
  $<$<BOOL:${KINGHUNT_WERROR}>:-Werror>)
if(KINGHUNT_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  # With the sanitizers, g++ gives this warning for its own <regex>.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

find_package(TBB REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED) # In C++23, std::format adds seconds to the compile of each file.
require_version(fmt "${fmt_VERSION}" 9)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Boost REQUIRED CONFIG)
find_library(ZYDIS_LIBRARY Zydis REQUIRED)
find_path(ZYDIS_4_INCLUDE_DIR Zydis/Encoder.h REQUIRED) # Version 3 has no encoder.
find_library(DWARF_LIBRARY dw REQUIRED)
find_library(ELF_LIBRARY elf REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# Files in an embedded/ folder are not compiled here; the program carries their text.
file(GLOB_RECURSE all_files RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
  strategy/* reports/* verifier/*)
set(embedded ${all_files})
list(FILTER embedded INCLUDE REGEX "^strategy/|/embedded/")
set(sources ${all_files})
list(FILTER sources INCLUDE REGEX "\\.cpp$")
list(REMOVE_ITEM sources ${embedded} verifier/cli/main.cpp)

list(JOIN embedded "," embedded_list)
add_custom_command(OUTPUT embedded.cpp DEPENDS ${embedded} cmake/embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_list}
          -DOUTPUT=embedded.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

# Code that takes milliseconds of a run compiles in half the time at -Og. Its library is linked last,
# so the core keeps its own, optimised copies of inline functions.
include(cmake/cold.cmake)
set(cold_sources ${sources})
list(FILTER cold_sources INCLUDE REGEX ${COLD_CODE})
list(REMOVE_ITEM sources ${cold_sources})
add_library(kinghunt_cold STATIC ${cold_sources})
target_compile_options(kinghunt_cold PRIVATE -Og)
# It needs the same libraries as the core, which it cannot link in its turn.
target_link_libraries(kinghunt_cold PRIVATE $<TARGET_PROPERTY:kinghunt_core,LINK_LIBRARIES>)

add_library(kinghunt_core OBJECT ${sources} ${PROJECT_BINARY_DIR}/embedded.cpp)
target_link_libraries(kinghunt_core INTERFACE kinghunt_cold)
include_directories(${PROJECT_SOURCE_DIR} strategy)
include_directories(SYSTEM ${ZYDIS_4_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
add_compile_definitions(KINGHUNT_VERSION="${PROJECT_VERSION}" XXH_INLINE_ALL)
target_link_libraries(kinghunt_core PUBLIC TBB::tbb fmt::fmt nlohmann_json::nlohmann_json
  CLI11::CLI11 pugixml::pugixml OpenSSL::Crypto Boost::headers ${ZYDIS_LIBRARY} ${DWARF_LIBRARY}
  ${ELF_LIBRARY} ${CMAKE_DL_LIBS})

# Rules report their place in the source tree, wherever that was built.
target_compile_options(kinghunt_core PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
# The built-in strategies are optimised as a user's is.
file(GLOB builtins verifier/players/strategy/builtin_*.cpp)
set_source_files_properties(${builtins} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS "-O3;-finline-limit=2000;-Wno-ignored-optimization-argument")
# The audit's loops are twice as fast once their invariant branches are taken out.
set_source_files_properties(verifier/audit/audit.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS "-O3;$<$<CXX_COMPILER_ID:GNU>:--param=max-unswitch-insns=1000>")
# A loaded strategy finds our wrappers of library functions in this program.
target_link_options(kinghunt_core PUBLIC LINKER:--export-dynamic-symbol=__wrap_*)

include(cmake/unity.cmake)
list(FILTER sources EXCLUDE REGEX "/builtin_") # Each holds a whole strategy, with the same names.
unite_by_folder(kinghunt_core ${sources})
unite_by_folder(kinghunt_cold ${cold_sources})

add_executable(kinghunt verifier/cli/main.cpp)
target_link_libraries(kinghunt PRIVATE kinghunt_core)
include(cmake/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(KINGHUNT_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
