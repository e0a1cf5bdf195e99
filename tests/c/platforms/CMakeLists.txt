# An engine that cross-compiles, with graze2d as a subdirectory. tools/test/platforms.sh gives it the toolchain.
cmake_minimum_required(VERSION 3.19)
project(cross C)
add_subdirectory(../../.. graze2d)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY bin)
foreach(source ../boundary.c ../lines.c ../methods.c ../same_bits.c ../../abi/client.c)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE graze2d::graze2d m)
endforeach()
