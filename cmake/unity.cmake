# With -DKINGHUNT_UNITY=ON each folder is one translation unit, which a fresh build and
# clang-tidy get through much sooner. So private names must differ within a folder.
function(unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KINGHUNT_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  if(KINGHUNT_UNITY)
    # Most units need these, and a small one would spend half of its time on parsing them.
    target_precompile_headers(${target} PRIVATE <fmt/format.h> <fmt/ranges.h> <algorithm> <atomic>
      <chrono> <filesystem> <fstream> <functional> <iostream> <map> <memory> <mutex> <optional> <set>
      <span> <sstream> <stop_token> <thread> <unordered_map> <vector>)
  endif()
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
