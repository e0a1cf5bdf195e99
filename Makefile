# `make run` builds everything and runs the world example. `make check` is the daily loop, and `make test` runs every
# check. The files included at the end hold the other targets.

CARGO ?= cargo
CFLAGS ?= -O2
LIBRARIES ?= target/release
STRICT := -Wall -Wextra -Wpedantic -Werror
STATIC := target/release/libgraze2d.a
# The archive is one large object, so a program gets all of it unless the linker drops what is unused.
DROP_UNUSED := -Wl,--gc-sections
ifeq ($(shell uname),Darwin)
DROP_UNUSED := -Wl,-dead_strip
endif
SYSTEM_LIBS := -lm -lpthread -ldl
LINK_STATIC := $(STATIC) $(DROP_UNUSED) $(SYSTEM_LIBS)

EXAMPLES := $(patsubst examples-c/%.c,target/c/%,$(wildcard examples-c/*.c))
CXX_EXAMPLES := $(patsubst examples-c/%.cpp,target/c/%,$(wildcard examples-c/*.cpp))
C_HEADERS := include/graze2d.h $(wildcard examples-c/*.h tests/c/*.h)

.PHONY: all lib header run playground bench bench-growth clean

all: lib $(EXAMPLES) $(LIBRARIES)/libgraze2d.so.1

# Naming the crate types keeps link-time optimisation, which a build that includes the rlib drops.
lib:
	$(CARGO) rustc --release --lib --crate-type cdylib,staticlib --features host-allocator
	tools/build/seal-archive.sh $(STATIC)

$(STATIC): lib ;

# Programs that link the shared library in place look for it by its SONAME.
$(LIBRARIES)/libgraze2d.so.1: | lib
	ln -sf libgraze2d.so $@

header:
	GRAZE_REFRESH_HEADER=1 $(CARGO) test --quiet --test header the_committed_header

run: all
	cd target/c && ./world

playground: target/c/playground
	$<

bench: lib
	$(MAKE) -C bench ONLY=$(ONLY)

bench-growth: target/c/growth
	$< $(if $(AT_LIMIT),limit) $(ONLY)

clean:
	$(CARGO) clean

BUILD_C = mkdir -p $(@D) && $(CC) -std=c99 $(STRICT) $(CFLAGS) -Iinclude $< $(LINK_STATIC) -o $@

target/c/%: examples-c/%.c $(C_HEADERS) $(STATIC)
	$(BUILD_C)

target/c/%: examples-c/%.cpp include/graze2d.hpp $(C_HEADERS) $(STATIC)
	mkdir -p $(@D) && $(CXX) -std=c++17 $(STRICT) $(CFLAGS) -Iinclude $< $(LINK_STATIC) -o $@

target/c/growth: bench/growth.c $(C_HEADERS) $(STATIC)
	$(BUILD_C)

target/c/playground: $(wildcard examples-c/playground/*) $(C_HEADERS) $(STATIC)
	@pkg-config --exists sdl2 || { echo "The playground needs pkg-config and SDL2 (libsdl2-dev)." >&2; exit 1; }
	mkdir -p $(@D) && $(CC) -std=c99 $(STRICT) $(CFLAGS) -Iinclude $(filter %.c,$^) $(LINK_STATIC) \
		$$(pkg-config --cflags --libs sdl2) -o $@

include tools/build/build.mk
include tools/test/test.mk
include bindings/csharp/csharp.mk
