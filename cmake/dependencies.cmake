# Finds the libraries that pleat uses, as two targets: shared_dependencies, and program_dependencies, which is
# static under PLEAT_STATIC_DEPS.
include(CheckLinkerFlag)
find_package(Threads REQUIRED)

add_library(shared_dependencies INTERFACE)
add_library(program_dependencies INTERFACE)

foreach(name mpfr gmp jansson xxhash)
  find_path(${name}_INCLUDE_DIR ${name}.h REQUIRED)
  include_directories(SYSTEM ${${name}_INCLUDE_DIR})
  find_library(${name}_LIBRARY ${name} REQUIRED)
  target_link_libraries(shared_dependencies INTERFACE ${${name}_LIBRARY})
  if(PLEAT_STATIC_DEPS)
    find_library(${name}_ARCHIVE lib${name}.a REQUIRED)
    target_link_libraries(program_dependencies INTERFACE ${${name}_ARCHIVE})
  else()
    target_link_libraries(program_dependencies INTERFACE ${${name}_LIBRARY})
  endif()
endforeach()
target_link_libraries(shared_dependencies INTERFACE Threads::Threads m)
target_link_libraries(program_dependencies INTERFACE Threads::Threads m)

# With the C library linked in too, nothing is loaded or relocated at start-up. The sanitizers need the loader.
if(PLEAT_STATIC_DEPS AND NOT PLEAT_SANITIZE AND NOT PLEAT_SANITIZE_THREADS)
  check_linker_flag(C -static CAN_LINK_STATICALLY)
  if(CAN_LINK_STATICALLY)
    target_link_options(program_dependencies INTERFACE -static)
  endif()
endif()
