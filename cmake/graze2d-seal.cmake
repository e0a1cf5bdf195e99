# A script that copies the ELF archive FROM to TO, so that it exports the functions of HEADER only.
# tools/build/seal-archive.sh takes the same steps, and says why.
if(EXISTS "${TO}" AND EXISTS "${TO}.from")
  file(READ "${TO}.from" sealed)
endif()
file(SHA1 "${FROM}" built)
if(built STREQUAL sealed)
  return()
endif()

file(READ "${HEADER}" header)
string(REGEX MATCHALL "GRAZE_CALL graze_[a-z0-9_]+" roots "${header}")
list(TRANSFORM roots REPLACE "GRAZE_CALL " "-Wl,-u,")
string(REPLACE "|" ";" COMPILER "${COMPILER}")
file(REMOVE "${TO}")
execute_process(COMMAND ${COMPILER} -r -nostdlib -Wl,--gc-sections ${roots} "${FROM}" -o "${TO}.o" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${OBJCOPY}" -R .llvmbc -R .llvmcmd -R .group --wildcard "--keep-global-symbol=graze_*" "${TO}.o"
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${AR}" rcs "${TO}" "${TO}.o" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${TO}.o")
file(WRITE "${TO}.from" ${built})
