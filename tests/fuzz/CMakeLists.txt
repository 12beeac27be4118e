# libFuzzer targets for the readers. docs/development.md shows how to run them.
set(reports ${PROJECT_SOURCE_DIR}/reports)
set(referee ${PROJECT_SOURCE_DIR}/verifier/referee)
set(toolchain ${PROJECT_SOURCE_DIR}/verifier/toolchain)
file(GLOB report_sources CONFIGURE_DEPENDS ${reports}/*.cpp)

# The page needs the embedded files, and a generated source is known only in its own directory.
add_custom_command(OUTPUT embedded.cpp DEPENDS ${report_sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${embedded_list}
          -DOUTPUT=embedded.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

add_custom_target(fuzzers)
function(add_fuzzer name)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
  add_dependencies(fuzzers fuzz_${name})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(fuzz_${name} PRIVATE KINGHUNT_VERSION="${PROJECT_VERSION}")
  target_compile_options(fuzz_${name} PRIVATE -O0 -g1 ${sanitizers})
  target_link_options(fuzz_${name} PRIVATE ${sanitizers})
  target_link_libraries(fuzz_${name} PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml)
endfunction()

add_fuzzer(positions ${reports}/notation.cpp ${reports}/diagram.cpp)
add_fuzzer(protocol ${reports}/notation.cpp ${referee}/protocol.cpp)
add_fuzzer(sources ${toolchain}/ascii.cpp ${toolchain}/lexer.cpp)
add_fuzzer(results ${report_sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  ${referee}/referee.cpp ${referee}/stored_game.cpp)
