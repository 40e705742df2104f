# The same two programs, however pleat was found.
add_executable(shared_host ../host.c)
target_link_libraries(shared_host PRIVATE pleat::pleat)
add_executable(static_host ../host.c)
target_link_libraries(static_host PRIVATE pleat::pleat_static)
