# Finds the libraries that pleat uses, as two targets: pleat_dependencies, and pleat_program_dependencies, which is
# static under PLEAT_STATIC_DEPS.
include(CheckLinkerFlag)
find_package(Threads REQUIRED)

add_library(pleat_dependencies INTERFACE)
add_library(pleat_program_dependencies INTERFACE)

find_path(PLEAT_XXHASH_INCLUDE_DIR xxhash.h REQUIRED) # the header is all of it
include_directories(SYSTEM ${PLEAT_XXHASH_INCLUDE_DIR})

set(dependency_names mpfr gmp jansson)
foreach(name ${dependency_names})
  string(TOUPPER PLEAT_${name} entry)
  find_path(${entry}_INCLUDE_DIR ${name}.h REQUIRED)
  include_directories(SYSTEM ${${entry}_INCLUDE_DIR})
  find_library(${entry}_LIBRARY ${name} REQUIRED)
  target_link_libraries(pleat_dependencies INTERFACE ${${entry}_LIBRARY})
  if(PLEAT_STATIC_DEPS)
    find_library(${entry}_ARCHIVE lib${name}.a REQUIRED)
    target_link_libraries(pleat_program_dependencies INTERFACE ${${entry}_ARCHIVE})
  else()
    target_link_libraries(pleat_program_dependencies INTERFACE ${${entry}_LIBRARY})
  endif()
endforeach()
target_link_libraries(pleat_dependencies INTERFACE Threads::Threads m)
target_link_libraries(pleat_program_dependencies INTERFACE Threads::Threads m)

# With the C library linked in too, nothing is loaded or relocated at start-up. The sanitizers need the loader.
if(PLEAT_STATIC_DEPS AND NOT PLEAT_SANITIZE AND NOT PLEAT_SANITIZE_THREADS)
  check_linker_flag(C -static PLEAT_CAN_LINK_STATICALLY)
  if(PLEAT_CAN_LINK_STATICALLY)
    target_link_options(pleat_program_dependencies INTERFACE -static)
  endif()
endif()
