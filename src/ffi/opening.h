/*
 * graze2d: exact, fast 2D collision detection without physics. MIT OR Apache-2.0.
 * This file is generated from src/ffi; `make header` refreshes it.
 *
 * Numbers. Units and axes are yours. Inputs must be finite and at most 1e15 in magnitude. A "float
 * spacing" is the step from one float to the next at that place. Shapes are "flush" if they touch
 * exactly, with no gap and no overlap.
 *
 * Errors. A call that can fail returns a graze_status. If that is negative, the call has changed
 * nothing, and graze_error_message says why it failed. Hit or miss is always an output, never a status.
 * The one failure that may leave a call half done is GRAZE_ERROR_INTERNAL, a fault in the library.
 *
 * Pointers. A pointer must be null or valid for the size that goes with it, and need not be aligned.
 * Null is an error unless an entry says otherwise. Only graze_allocator_set keeps a pointer after the
 * call.
 *
 * Lists. You pass a buffer and its capacity, and `total` receives the length of the whole list. If the
 * buffer is too small, it holds the beginning of the list and the status is GRAZE_TRUNCATED, so read no
 * more than the lesser of the total and the capacity. A null buffer with capacity 0 just counts.
 *
 * Bulk input is a pointer, a stride and a count. The stride is the number of bytes from one item to the
 * next, so the items may lie inside your own structs; 0 means packed. If one item is invalid, none is
 * applied.
 *
 * Options. Zero a struct of options, and set its `size` with sizeof. A field that is zero has its
 * default. A null pointer to options or to a filter means all defaults.
 *
 * Parts. A result's `part` says which piece of a shape it concerns. A point, circle, segment or capsule
 * is part 0. The sides of a box are 0 (least y), 1 (greatest x), 2 (greatest y) and 3 (least x), in
 * local coordinates. The parts of a geometry are its edges, cells, children or pixels, and the function
 * that creates it says how they are numbered.
 *
 * Threads. A call that takes no world may run on any thread at any time. An entry that takes a world
 * says either that it "is a query" or that it "needs the world alone". Any number of threads may run
 * queries on one world at once. A call that needs the world alone must not overlap any other call on
 * that world; if it does, one of them gives GRAZE_ERROR_BUSY, and there is never a race. The library
 * starts no threads. A call takes under 48 KB of stack.
 *
 * Floating point. On x86, x64 and arm64 a call gives the same answer whichever traps you have unmasked
 * and whichever rounding mode you have set, and it leaves both as they were.
 *
 * Growth. A later version only adds, and may add flags and statuses. So test flags bit by bit, and a
 * status by its sign.
 *
 * Order. Constants and types come first. The functions follow by topic: geometry, two shapes, lines,
 * one shape, arrays, worlds, bodies, world queries, drawing and the mover (a character controller). The
 * inline helpers that fill in a graze_shape come last.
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
