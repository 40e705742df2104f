cmake_minimum_required(VERSION 3.20)
project(host LANGUAGES C)
# pleat must build even where its host asks for this.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)

include(FetchContent)
FetchContent_Declare(pleat GIT_REPOSITORY ${PLEAT_URL} GIT_TAG main)
FetchContent_MakeAvailable(pleat)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF) # with clang it would need more tools
include(../hosts.cmake)
install(TARGETS static_host)

get_directory_property(targets DIRECTORY ${pleat_SOURCE_DIR} BUILDSYSTEM_TARGETS)
foreach(target ${targets})
  message(STATUS "pleat defines ${target}")
endforeach()
