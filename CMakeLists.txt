# Builds the programs, the libraries and the unit tests. Sources, rules and tests are found by pattern.
cmake_minimum_required(VERSION 3.20)
project(pleat VERSION 0.1.0 LANGUAGES C)
include(GNUInstallDirs)

option(PLEAT_STATIC_DEPS "Link the programs statically, so that they start sooner" OFF)
option(PLEAT_WERROR "Make warnings errors" OFF)
option(PLEAT_TESTS "Build the unit tests, which need cmocka" OFF)
option(PLEAT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PLEAT_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include_directories(include src)
add_compile_definitions(_GNU_SOURCE)
# Without -ffp-contract=off, whether a product and a sum are fused would depend on the target.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off -fno-semantic-interposition)
if(PLEAT_WERROR)
  add_compile_options(-Werror)
endif()
if(PLEAT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(PLEAT_SANITIZE)
  add_link_options(-fsanitize=address,undefined)
endif()
if(PLEAT_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

include(cmake/dependencies.cmake)

function(find_sources result)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/(tool|main)/[^/]*$")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# The layers that the rule compiler needs, and then the rules that it compiles.

find_sources(base_sources src/support src/number src/ir src/text src/dialect src/rewrite)
add_library(base_objects OBJECT ${base_sources})
add_library(base STATIC $<TARGET_OBJECTS:base_objects>)
target_link_libraries(base PUBLIC shared_dependencies)

find_sources(upper_sources src/pass src/eval src/check src/api)
file(GLOB rule_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} rules/*.rules)
file(GLOB rule_compiler_sources CONFIGURE_DEPENDS src/rewrite/tool/*.c)
add_executable(compile_rules ${rule_compiler_sources})
target_link_libraries(compile_rules PRIVATE base)
add_custom_command(
  OUTPUT builtin_rules.c
  COMMAND compile_rules ${PROJECT_BINARY_DIR}/builtin_rules.c ${rule_files}
  DEPENDS compile_rules ${rule_files}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Compiling the built-in rules")
list(APPEND upper_sources ${PROJECT_BINARY_DIR}/builtin_rules.c)
add_library(upper_objects OBJECT ${upper_sources})
target_compile_definitions(upper_objects PRIVATE PLEAT_VERSION_TEXT="${PROJECT_VERSION}")

# The library is one object in which only the pleat_ names are global, so that even the static archive cannot clash
# with its host's names.

set(library_objects $<TARGET_OBJECTS:base_objects> $<TARGET_OBJECTS:upper_objects>)
add_custom_command(
  OUTPUT libpleat.o
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o libpleat.o ${library_objects}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=pleat_* --keep-global-symbol=__*_thunk.* libpleat.o
  DEPENDS base_objects upper_objects ${library_objects}
  COMMENT "Joining the library's objects"
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(library_object DEPENDS libpleat.o)

add_library(pleat_static STATIC libpleat.o)
add_library(pleat_shared SHARED libpleat.o)
add_dependencies(pleat_static library_object)
add_dependencies(pleat_shared library_object)
set_target_properties(pleat_static pleat_shared PROPERTIES OUTPUT_NAME pleat LINKER_LANGUAGE C)
set_target_properties(pleat_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(pleat_shared PRIVATE shared_dependencies)

# The software floats that lowered code calls. They need libc alone.

file(GLOB soft_float_sources CONFIGURE_DEPENDS src/number/softfloat*.c src/number/float_format.c)
add_library(pleat_apfloat SHARED runtime/apfloat.c ${soft_float_sources})
target_link_options(pleat_apfloat PRIVATE -Wl,--no-undefined)
if(PLEAT_SANITIZE)
  # mlir-runner loads it, and AddressSanitizer cannot start in a process that is already running.
  target_compile_options(pleat_apfloat PRIVATE -fno-sanitize=address)
  target_link_options(pleat_apfloat PRIVATE -fno-sanitize=address)
endif()

# The programs.

find_sources(command_sources src/cli)
add_library(commands OBJECT ${command_sources})
add_executable(pleat src/cli/main/pleat.c)
add_executable(pleat-opt src/cli/main/pleat_opt.c)
target_link_libraries(pleat PRIVATE commands pleat_static program_dependencies)
target_link_libraries(pleat-opt PRIVATE commands pleat_static program_dependencies)
add_dependencies(pleat pleat-opt)
install(TARGETS pleat pleat-opt pleat_static pleat_shared pleat_apfloat)
install(FILES include/pleat.h TYPE INCLUDE)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
add_executable(pleat-bench ${bench_sources})
target_link_libraries(pleat-bench PRIVATE program_dependencies)
add_executable(pleat-generate bench/tool/generate.c $<TARGET_OBJECTS:upper_objects>)
target_link_libraries(pleat-generate PRIVATE base)

# Each tests/unit/NAME_test.c is a program. The other files there are what the tests share.

if(PLEAT_TESTS)
  find_library(CMOCKA_LIBRARY cmocka REQUIRED)
  file(GLOB test_sources CONFIGURE_DEPENDS tests/unit/*_test.c)
  file(GLOB test_helper_sources CONFIGURE_DEPENDS tests/unit/*.c)
  list(FILTER test_helper_sources EXCLUDE REGEX "_test\\.c$")
  add_library(internals STATIC $<TARGET_OBJECTS:upper_objects> ${test_helper_sources})
  target_link_libraries(internals PUBLIC base)
  foreach(source ${test_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE internals ${CMOCKA_LIBRARY})
  endforeach()
  target_link_libraries(runtime_test PRIVATE pleat_apfloat)
endif()
