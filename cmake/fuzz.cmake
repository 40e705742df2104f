# The flags of a build for fuzzing: the sanitizers, and libFuzzer's coverage. scripts/fuzz makes such a build.
option(PLEAT_FUZZ "Build the fuzz targets of tests/fuzz, which need clang" OFF)

if(PLEAT_FUZZ)
  if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "PLEAT_FUZZ needs clang, for libFuzzer")
  endif()
  set(PLEAT_SANITIZE ON)
  add_compile_definitions(PLEAT_FUZZ)
  # Tracing comparisons would halve the speed, and the dictionary gives the words that it would find.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endif()
