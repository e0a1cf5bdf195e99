# `make run` builds everything and runs the world example; `make test` runs every check.

CARGO ?= cargo
CFLAGS ?= -O2
STRICT := -Wall -Wextra -Wpedantic -Werror
STATIC := target/release/libgraze2d.a
SYSTEM_LIBS := -lm -lpthread -ldl

EXAMPLES := $(patsubst examples-c/%.c,target/c/%,$(wildcard examples-c/*.c))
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
	GRAZE_SIMD=baseline $(CARGO) test --tests

test-c: $(EXAMPLES) $(C_TESTS)
	$(CC) -std=c99 $(STRICT) -fsyntax-only -x c include/graze2d.h
	if command -v $(CXX) >/dev/null || [ -n "$$CI" ]; then $(CXX) -std=c++11 $(STRICT) -fsyntax-only -x c++ include/graze2d.h; \
	else echo "skipped: the header as C++, for want of $(CXX)"; fi
	cd target/c && for program in $(notdir $^); do echo "== $$program" && ./$$program || exit 1; done

test-docs: lib
	CC='$(CC)' CARGO='$(CARGO)' tools/test-docs.sh $(STRICT)

BUILD_C = mkdir -p $(@D) && $(CC) -std=c99 $(STRICT) $(CFLAGS) -Iinclude $< $(STATIC) $(SYSTEM_LIBS) -o $@

target/c/test-%: tests/c/%.c $(C_HEADERS) $(STATIC)
	$(BUILD_C)

target/c/%: examples-c/%.c $(C_HEADERS) $(STATIC)
	$(BUILD_C)

bench: lib
	$(MAKE) -C bench ONLY=$(ONLY)

include bindings/csharp/csharp.mk

clean:
	$(CARGO) clean

include tools/engine.mk
