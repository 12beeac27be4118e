add_executable(kinghunt_bench EXCLUDE_FROM_ALL
  main.cpp measure.cpp proof_rows.cpp spin_rows.cpp strategy_rows.cpp solution_rows.cpp
  defender_rows.cpp ../support/sandbox.cpp)
target_link_libraries(kinghunt_bench PRIVATE kinghunt_core CLI11::CLI11)
target_compile_definitions(kinghunt_bench PRIVATE
  KINGHUNT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KINGHUNT_BINARY_DIR="${PROJECT_BINARY_DIR}"
  KINGHUNT_RIVALS_DIR="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(kinghunt_bench kinghunt)

function(compile_against strategy_file target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/strategy)
  target_compile_definitions(${target} PRIVATE STRATEGY="${strategy_file}")
  add_dependencies(kinghunt_bench ${target})
endfunction()

foreach(name best simple)
  add_executable(plain_${name} EXCLUDE_FROM_ALL rivals/plain_search.cpp)
  compile_against(strategy/builtin/${name}.cpp plain_${name})
  add_library(spin_${name} STATIC EXCLUDE_FROM_ALL rivals/spin_glue.cpp)
  compile_against(strategy/builtin/${name}.cpp spin_${name})
endforeach()
add_library(spin_broken STATIC EXCLUDE_FROM_ALL rivals/spin_glue.cpp)
compile_against(tests/benchmark/rivals/broken.hpp spin_broken)
