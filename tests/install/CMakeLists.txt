# An engine's build file. tools/test/install.sh copies it out of the checkout, with ../abi/client.c and the
# README's laser.c.
cmake_minimum_required(VERSION 3.19)
project(client C CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(graze2d GIT_REPOSITORY ${GIT_URL} GIT_TAG ${GIT_REVISION})
  FetchContent_MakeAvailable(graze2d)
elseif(SUBDIRECTORY)
  add_subdirectory(${SUBDIRECTORY} graze2d)
else()
  find_package(graze2d 1.0 REQUIRED)
endif()

add_executable(client_c client.c)
target_link_libraries(client_c PRIVATE graze2d::graze2d)

add_executable(laser laser.c)
target_link_libraries(laser PRIVATE graze2d::graze2d)

add_executable(client_cpp client.cpp)
target_compile_features(client_cpp PRIVATE cxx_std_17)
target_link_libraries(client_cpp PRIVATE graze2d::graze2d)
