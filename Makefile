# `make run` builds everything and runs the world example; `make test` runs every check.

CARGO ?= cargo
CFLAGS ?= -O2
STRICT := -Wall -Wextra -Wpedantic -Werror
STATIC := target/release/libgraze2d.a
SYSTEM_LIBS := -lm -lpthread -ldl

EXAMPLES := $(patsubst examples-c/%.c,target/c/%,$(wildcard examples-c/*.c))
CXX_EXAMPLES := $(patsubst examples-c/%.cpp,target/c/%,$(wildcard examples-c/*.cpp))
# Continuous integration may skip nothing.
HAS_CXX = $(CI)$(shell command -v $(CXX))
C_TESTS := $(patsubst tests/c/%.c,target/c/test-%,$(wildcard tests/c/*.c))
C_HEADERS := include/graze2d.h $(wildcard examples-c/*.h tests/c/*.h)

.PHONY: all lib header run test lint test-rust test-c test-docs bench clean

all: lib $(EXAMPLES)

# Naming the crate types keeps link-time optimisation, which a build that includes the rlib drops.
lib:
	$(CARGO) rustc --release --lib --crate-type cdylib,staticlib

$(STATIC): lib ;

header:
	GRAZE_REFRESH_HEADER=1 $(CARGO) test --quiet --test header the_committed_header

run: all
	cd target/c && ./world

test: lint test-rust test-c test-docs

lint:
	$(CARGO) fmt --check
	$(CARGO) clippy --all-targets -- -D warnings
	$(CARGO) clippy --no-default-features -- -D warnings
	$(CARGO) fmt --check --manifest-path bench/Cargo.toml

test-rust:
	$(CARGO) test
	$(if $(GRAZE_CASES),$(CARGO) test --test api -- --ignored)
	GRAZE_SIMD=baseline $(CARGO) test --tests

test-c: $(EXAMPLES) $(C_TESTS) $(if $(HAS_CXX),$(CXX_EXAMPLES))
	$(CC) -std=c99 $(STRICT) -fsyntax-only -x c include/graze2d.h
	$(if $(HAS_CXX),$(CXX) -std=c++11 $(STRICT) -fsyntax-only -x c++ include/graze2d.h,@echo "SKIPPED: C++, for want of $(CXX)")
	cd target/c && for program in $(notdir $^); do echo "== $$program" && ./$$program || exit 1; done

test-docs: lib
	CC='$(CC)' CXX='$(CXX)' CARGO='$(CARGO)' tools/test/docs.sh

BUILD_C = mkdir -p $(@D) && $(CC) -std=c99 $(STRICT) $(CFLAGS) -Iinclude $< $(STATIC) $(SYSTEM_LIBS) -o $@

target/c/test-%: tests/c/%.c $(C_HEADERS) $(STATIC)
	$(BUILD_C)

target/c/%: examples-c/%.c $(C_HEADERS) $(STATIC)
	$(BUILD_C)

target/c/%: examples-c/%.cpp include/graze2d.hpp $(C_HEADERS) $(STATIC)
	mkdir -p $(@D) && $(CXX) -std=c++17 $(STRICT) $(CFLAGS) -Iinclude $< $(STATIC) $(SYSTEM_LIBS) -o $@

bench: lib
	$(MAKE) -C bench ONLY=$(ONLY)

include bindings/csharp/csharp.mk

clean:
	$(CARGO) clean

include tools/build/build.mk
include tools/test/soak.mk
include tools/test/limits.mk
