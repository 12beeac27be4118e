# Refuses too old a compiler or library before anything is compiled.
function(require_version name found least)
  if(found VERSION_LESS least)
    message(FATAL_ERROR "kinghunt needs ${name} ${least} or later, and this is ${name} ${found}. "
      "Debian 12 and Ubuntu 24.04 have all that it needs. On an older system, see "
      "\"Your own libraries\" in docs/install.md.")
  endif()
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  require_version(g++ ${CMAKE_CXX_COMPILER_VERSION} 12)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  require_version(clang++ ${CMAKE_CXX_COMPILER_VERSION} 14)
endif()
