# Defines graze2d::shared, graze2d::static and graze2d::graze2d, for a source build and an installed one alike.
# The last is shared if GRAZE2D_SHARED says so, or else if BUILD_SHARED_LIBS does and there is a shared library.
macro(graze2d_import include_dir lib_dir dll_dir major has_shared)
  set(graze2d_archive libgraze2d.a)
  set(graze2d_implib)
  set(graze2d_linked libgraze2d.so)
  set(graze2d_loaded libgraze2d.so.${major})
  set(graze2d_system_libraries m pthread dl)
  if(WIN32)
    set(graze2d_implib libgraze2d.dll.a)
    # A prebuilt archive has MinGW's names, whichever compiler uses it.
    if(MSVC AND NOT EXISTS "${lib_dir}/${graze2d_implib}")
      set(graze2d_archive graze2d.lib)
      set(graze2d_implib graze2d.dll.lib)
    endif()
    set(graze2d_linked graze2d.dll)
    set(graze2d_loaded graze2d.dll)
    set(graze2d_system_libraries ntdll userenv ws2_32 dbghelp)
  elseif(APPLE)
    set(graze2d_linked libgraze2d.dylib)
    set(graze2d_loaded libgraze2d.dylib)
  elseif(ANDROID)
    set(graze2d_loaded libgraze2d.so)
    set(graze2d_system_libraries m dl log)
  elseif(EMSCRIPTEN)
    set(graze2d_system_libraries)
  endif()

  # The archive is one large object, so a program gets all of it unless the linker drops what is unused.
  # MSVC's does so by default in a release build.
  set(graze2d_link_options -Wl,--gc-sections)
  if(APPLE)
    set(graze2d_link_options -Wl,-dead_strip)
  elseif(MSVC)
    set(graze2d_link_options)
  elseif(EMSCRIPTEN)
    # It drops unused code by itself, and Rust unwinds with WebAssembly's exceptions.
    set(graze2d_link_options -fwasm-exceptions)
  endif()

  add_library(graze2d::static STATIC IMPORTED ${ARGN})
  set_target_properties(graze2d::static PROPERTIES
    IMPORTED_LOCATION "${lib_dir}/${graze2d_archive}"
    INTERFACE_INCLUDE_DIRECTORIES "${include_dir}"
    INTERFACE_LINK_OPTIONS "${graze2d_link_options}"
    INTERFACE_LINK_LIBRARIES "${graze2d_system_libraries}")

  if(${has_shared})
    add_library(graze2d::shared SHARED IMPORTED ${ARGN})
    set_target_properties(graze2d::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")
    if(WIN32)
      set_target_properties(graze2d::shared PROPERTIES
        IMPORTED_LOCATION "${dll_dir}/${graze2d_loaded}" IMPORTED_IMPLIB "${lib_dir}/${graze2d_implib}")
    elseif(APPLE)
      set_target_properties(graze2d::shared PROPERTIES
        IMPORTED_LOCATION "${lib_dir}/${graze2d_loaded}" IMPORTED_SONAME "@rpath/${graze2d_loaded}")
    else()
      set_target_properties(graze2d::shared PROPERTIES
        IMPORTED_LOCATION "${lib_dir}/${graze2d_loaded}" IMPORTED_SONAME ${graze2d_loaded})
    endif()
  elseif(GRAZE2D_SHARED)
    message(FATAL_ERROR "GRAZE2D_SHARED is on, but this build of graze2d has no shared library.")
  endif()

  add_library(graze2d::graze2d INTERFACE IMPORTED ${ARGN})
  if(GRAZE2D_SHARED OR (BUILD_SHARED_LIBS AND ${has_shared} AND NOT DEFINED GRAZE2D_SHARED))
    set_target_properties(graze2d::graze2d PROPERTIES INTERFACE_LINK_LIBRARIES graze2d::shared)
  else()
    set_target_properties(graze2d::graze2d PROPERTIES INTERFACE_LINK_LIBRARIES graze2d::static)
  endif()
endmacro()
