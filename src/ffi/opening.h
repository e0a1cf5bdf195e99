/*
 * graze2d: exact, fast 2D collision detection without physics. MIT OR Apache-2.0.
 * This file is generated from src/ffi; `make header` refreshes it.
 *
 * Numbers. Units and axes are yours. Inputs must be finite and at most 1e15 in magnitude.
 *
 * Errors. A call that can fail returns a graze_status, negative on failure, and then has changed
 * nothing; graze_error_message says why. Hit or miss is always an output, never a status.
 * The exception is GRAZE_ERROR_INTERNAL, a fault in the library, which may leave a call half done. A world
 * that the call took then refuses every call, until graze_world_clear or graze_world_restore mends it
 * or you destroy it.
 *
 * Pointers. A pointer must be null or valid for the size that goes with it, and need not be aligned.
 * Null is an error unless an entry says otherwise. No pointer is kept after a call, but for an allocator.
 *
 * Lists. You pass a buffer and its capacity, and get the true total. If the buffer is too small, it
 * holds the beginning of the list and the status is GRAZE_TRUNCATED, so read no more than the lesser
 * of the total and the capacity. Null with capacity 0 just counts.
 *
 * Bulk input is a pointer, a stride in bytes (0 for packed) and a count, applied all or nothing.
 *
 * Options. Zero means default, and null means all defaults. Set `size` to the size of the struct.
 *
 * Threads. A call that takes no world may run on any thread at any time. Any number of threads may
 * query one world at once; a change needs it alone, and a clash gives GRAZE_ERROR_BUSY, never a race.
 * The library starts no threads. A call takes under 48 KB of stack.
 *
 * Floating point. On x86, x64 and arm64 a call gives the same answer whichever traps you have unmasked
 * and whichever rounding mode you have set, and it leaves both as they were.
 *
 * Growth. A later version only adds. Test flags bit by bit, and a status by its sign.
 *
 * Order. Constants and types come first. The functions follow by topic: geometry, two shapes, lines,
 * one shape, arrays, worlds, bodies, world queries, drawing and the mover. Helpers come last.
 */

#ifndef GRAZE2D_H
#define GRAZE2D_H

#include <stddef.h>
#include <stdint.h>

/* The calling convention, for a program that is compiled with another default, such as MSVC's /Gv. */
#if defined(_MSC_VER)
#  define GRAZE_CALL __cdecl
#else
#  define GRAZE_CALL
#endif
