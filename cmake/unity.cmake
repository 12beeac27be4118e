# With -DKINGHUNT_UNITY=ON each folder is one translation unit, which a fresh build and
# clang-tidy get through much sooner. So private names must differ within a folder.
function(unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KINGHUNT_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
