# Builds graze2d with Cargo and offers it as graze2d::graze2d. See docs/building.md.
cmake_minimum_required(VERSION 3.19)

file(STRINGS Cargo.toml VERSION REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" VERSION "${VERSION}")
project(graze2d VERSION ${VERSION} LANGUAGES C)
set(MAJOR ${PROJECT_VERSION_MAJOR})

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(GRAZE2D_INSTALL "Install the headers, libraries and package files" ${top_level})
set(GRAZE2D_CARGO_PROFILE release CACHE STRING "Cargo's profile, in every build type: release or dev")
set(GRAZE2D_CARGO_TARGET "" CACHE STRING "Rust's target triple; empty for the host")
set(GRAZE2D_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

find_program(GRAZE2D_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin"
             NO_CMAKE_FIND_ROOT_PATH)
if(NOT GRAZE2D_CARGO)
  message(FATAL_ERROR "Building graze2d needs cargo. Install Rust, or use a prebuilt archive with find_package(graze2d).")
endif()

set(cargo_flags --locked --profile ${GRAZE2D_CARGO_PROFILE} --target-dir "${GRAZE2D_CARGO_TARGET_DIR}")
set(cargo_environment)
set(out "${GRAZE2D_CARGO_TARGET_DIR}")
if(GRAZE2D_CARGO_TARGET)
  list(APPEND cargo_flags --target ${GRAZE2D_CARGO_TARGET})
  string(APPEND out "/${GRAZE2D_CARGO_TARGET}")
  if(NOT MSVC)
    string(MAKE_C_IDENTIFIER "CARGO_TARGET_${GRAZE2D_CARGO_TARGET}_LINKER" linker_variable)
    string(TOUPPER ${linker_variable} linker_variable)
    set(cargo_environment "${linker_variable}=${CMAKE_C_COMPILER}")
  endif()
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "To cross-compile graze2d, set GRAZE2D_CARGO_TARGET to a Rust target triple.")
endif()
string(REGEX REPLACE "^dev$" "debug" profile_folder ${GRAZE2D_CARGO_PROFILE})
string(APPEND out "/${profile_folder}")
if(APPLE)
  list(APPEND cargo_flags -- -Clink-arg=-Wl,-install_name,@rpath/libgraze2d.dylib)
endif()

# Cargo may share its folder with other builds, so the libraries are copied out of it.
include(cmake/graze2d-targets.cmake)
set(lib "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${lib}")
graze2d_import("${PROJECT_SOURCE_DIR}/include" "${lib}" "${lib}" ${MAJOR} GLOBAL)
set(copies COMMAND ${CMAKE_COMMAND} -E copy_if_different "${out}/${graze2d_linked}" "${lib}/${graze2d_loaded}")
set(libraries "${lib}/${graze2d_loaded}")
foreach(file ${graze2d_archive} ${graze2d_implib})
  list(APPEND copies COMMAND ${CMAKE_COMMAND} -E copy_if_different "${out}/${file}" "${lib}/${file}")
  list(APPEND libraries "${lib}/${file}")
endforeach()

# Naming the crate types keeps link-time optimisation, which a build that includes the rlib drops.
add_custom_target(graze2d_cargo ALL
  COMMAND ${CMAKE_COMMAND} -E env ${cargo_environment}
          "${GRAZE2D_CARGO}" rustc --lib --crate-type cdylib,staticlib ${cargo_flags}
  ${copies}
  BYPRODUCTS ${libraries}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
add_dependencies(graze2d::shared graze2d_cargo)
add_dependencies(graze2d::static graze2d_cargo)

if(GRAZE2D_INSTALL)
  include(GNUInstallDirs)
  set(LIBDIR "${CMAKE_INSTALL_FULL_LIBDIR}")
  file(RELATIVE_PATH LIB_TO_PREFIX "${LIBDIR}" "${CMAKE_INSTALL_PREFIX}")
  set(LIBDIR "\${pcfiledir}/..")
  set(PREFIX "${LIBDIR}/${LIB_TO_PREFIX}")
  list(JOIN graze2d_system_libraries " -l" SYSTEM_LIBS)
  set(SYSTEM_LIBS "-l${SYSTEM_LIBS}")
  set(DROP_UNUSED ${graze2d_drop_unused})
  foreach(file graze2d-config.cmake graze2d-config-version.cmake graze2d.pc graze2d-static.pc)
    configure_file(cmake/${file}.in ${file} @ONLY)
  endforeach()
  install(FILES include/graze2d.h include/graze2d.hpp DESTINATION include)
  install(FILES "${PROJECT_BINARY_DIR}/graze2d.pc" "${PROJECT_BINARY_DIR}/graze2d-static.pc"
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  install(FILES cmake/graze2d-targets.cmake "${PROJECT_BINARY_DIR}/graze2d-config.cmake"
                "${PROJECT_BINARY_DIR}/graze2d-config-version.cmake" DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/graze2d)
  if(WIN32)
    list(POP_FRONT libraries dll)
    install(FILES "${dll}" DESTINATION bin)
  elseif(NOT graze2d_linked STREQUAL graze2d_loaded)
    file(CREATE_LINK ${graze2d_loaded} "${lib}/${graze2d_linked}" SYMBOLIC)
    list(APPEND libraries "${lib}/${graze2d_linked}")
  endif()
  install(FILES ${libraries} DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
