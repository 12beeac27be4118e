# Refuses too old a compiler or library before anything is compiled.
function(require_version name found least)
  if(found VERSION_LESS least)
    message(FATAL_ERROR "kinghunt needs ${name} ${least} or later, and this is ${name} ${found}. "
      "docs/install.md shows how to get a newer one.")
  endif()
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  require_version(g++ ${CMAKE_CXX_COMPILER_VERSION} 16)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  require_version(clang++ ${CMAKE_CXX_COMPILER_VERSION} 22)
endif()
