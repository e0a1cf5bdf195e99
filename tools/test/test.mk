# Linters and tests; see docs/testing.md.

# `make test` starts these in order as cores come free. The long ones are first, so that no core idles at the end.
TEST_PARTS := lint lib test-rust test-csharp test-install test-c test-docs test-abi test-guest test-unload test-playground test-same-bits

C_TESTS := $(patsubst tests/c/%.c,target/c/test-%,$(wildcard tests/c/*.c))
# Continuous integration may skip nothing.
HAS_CXX = $(CI)$(shell command -v $(CXX))
# The tests that need outside cases are marked as ignored.
WITH_CASES := $(if $(GRAZE_CASES),--include-ignored)
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/targets/*.rs)))

# Cargo would look for make's job server, which a plain recipe cannot reach, and warn.
ifdef SIDE_BY_SIDE
unexport MAKEFLAGS MFLAGS
endif

.PHONY: check test $(TEST_PARTS) lint-limits pictures abi-baseline test-platforms test-loom soak fuzz

check: lint test-rust

test:
	@MAKE='$(MAKE)' tools/test/side-by-side.sh $(TEST_PARTS)

define LINT_LIMITS
$(CARGO) fmt --check --manifest-path tests/fuzz/Cargo.toml
$(CARGO) clippy --manifest-path tests/fuzz/Cargo.toml --target-dir target --locked --no-default-features -- -D warnings
$(CC) -std=c99 $(STRICT) -fsyntax-only -Iinclude bench/growth.c
endef

# It has no prerequisite, because make would start later parts of `make test` while it waited for one.
lint:
	$(CARGO) fmt --check
	$(CARGO) fmt --check --manifest-path bench/Cargo.toml
	$(CARGO) fmt --check --manifest-path tests/loom/Cargo.toml
	$(CARGO) clippy --all-targets -- -D warnings
	$(CARGO) clippy --no-default-features -- -D warnings
	$(LINT_LIMITS)

lint-limits:
	$(LINT_LIMITS)

# Without the C exports, the unit tests are a third of the code to optimise. Those of the exports need no optimising.
UNIT_TESTS := $(CARGO) test --quiet --lib --no-default-features
FFI_UNIT_TESTS := $(CARGO) test --quiet --lib --config profile.dev.package.graze2d.opt-level=0 ffi::
# These subjects reach vector code only through searches that other tests cover.
SCALAR_SUBJECTS := ffi:: mover:: ::piles_ world::ground:: properties:: ::bounding_volumes:: ::contains:: \
	::line_passages:: ::outline_crossings:: ::polygon_methods::large ::push_out::

# The last runs are without AVX2.
test-rust:
	$(CARGO) test --test '*' -- $(WITH_CASES)
	$(UNIT_TESTS)
	$(FFI_UNIT_TESTS)
	$(CARGO) test --doc
	GRAZE_SIMD=baseline $(UNIT_TESTS)
	GRAZE_SIMD=baseline $(CARGO) test --quiet --test api --test driver -- $(WITH_CASES) $(addprefix --skip ,$(SCALAR_SUBJECTS))

target/c/test-%: tests/c/%.c $(C_HEADERS) $(STATIC)
	$(BUILD_C)

test-c: $(EXAMPLES) $(C_TESTS) $(if $(HAS_CXX),$(CXX_EXAMPLES))
	$(CC) -std=c99 $(STRICT) -fsyntax-only -x c include/graze2d.h
	$(if $(HAS_CXX),$(CXX) -std=c++11 $(STRICT) -fsyntax-only -x c++ include/graze2d.h,@echo "SKIPPED: C++, for want of $(CXX)")
	cd target/c && for program in $(notdir $^); do echo "== $$program" && ./$$program || exit 1; done

test-same-bits: target/c/test-same_bits
	$< >$<.txt
	GRAZE_SIMD=baseline $< | diff $<.txt -

# A fused multiply-add could move a coordinate across a rounding, and so change a file.
target/c/pictures: tools/pictures/pictures.c tools/pictures/canvas.h $(C_HEADERS) $(STATIC)
	$(BUILD_C) -ffp-contract=off

pictures: target/c/pictures
	rm -f docs/pictures/*.svg && cd docs/pictures && ../../$<

test-docs: target/c/pictures lib
	tools/test/links.sh .
	rm -rf target/pictures && mkdir target/pictures && cd target/pictures && ../../$<
	diff -rq target/pictures docs/pictures || { echo 'The pictures are out of date: run `make pictures`.' >&2; exit 1; }
	CC='$(CC)' CXX='$(CXX)' CARGO='$(CARGO)' tools/test/docs.sh

test-install: lib
	tools/test/install.sh $(LIBRARIES)

test-abi: lib
	tools/test/abi-gate.sh $(LIBRARIES)

# For a release: from then on, all of today's C, Rust and C# APIs must stay. Each old baseline must hold before it is retaken.
abi-baseline: test-abi
	$(CARGO) test --quiet --test header
	tools/test/describe-abi.sh include/graze2d.h >tests/abi/baseline.txt
	GRAZE_REFRESH_BASELINE=1 $(CARGO) test --quiet --test rust_baseline
	GRAZE_REFRESH_BASELINE=1 CI=true tools/csharp/test.sh

target/c/unload: tests/c/unload/unload.c include/graze2d.h
	mkdir -p $(@D) && $(CC) -std=c99 $(STRICT) $(CFLAGS) -Iinclude $< $(SYSTEM_LIBS) -o $@

target/c/guest: tests/c/guest/guest.c tests/c/same_bits.c $(C_HEADERS) $(STATIC)
	$(BUILD_C)

target/c/macros: tests/c/guest/macros.cpp include/graze2d.hpp $(C_HEADERS) $(STATIC)
	mkdir -p $(@D) && $(CXX) -std=c++17 $(STRICT) -Iinclude $< $(LINK_STATIC) -o $@

ifneq ($(shell getconf GNU_LIBC_VERSION 2>/dev/null),)
test-unload: target/c/unload lib
	$< target/release/libgraze2d.so 1000

test-guest: target/c/guest target/c/test-same_bits $(if $(HAS_CXX),target/c/macros)
	$< >$<.txt
	target/c/test-same_bits | diff $<.txt -
	$(if $(HAS_CXX),target/c/macros)
else
test-unload test-guest:
	@bash -c 'source tools/common.sh && skip "$@, which measures with glibc"'
endif

ifeq ($(shell pkg-config --exists sdl2 2>/dev/null && echo found),found)
test-playground: target/c/playground
	for scene in shapes swarm platformer terrain pile; do \
		$< $$scene 1 $<-start.bmp && $< $$scene 60 $<-$$scene.bmp && ! cmp -s $<-start.bmp $<-$$scene.bmp || exit 1; \
	done
else
test-playground:
	@bash -c 'source tools/common.sh && skip "the playground, because SDL2 (libsdl2-dev) is not installed"'
endif

test-platforms: native
	tools/test/platforms.sh $(LIBRARIES) $(CROSS_PLATFORMS) linux-x86 linux-musl emscripten win-x64-msvc

soak: $(C_TESTS) target/c/unload
	CC='$(CC)' CARGO='$(CARGO)' tools/test/soak.sh

test-loom:
	CARGO='$(CARGO)' tools/test/soak.sh loom

fuzz:
	tools/test/fuzz.sh $(FUZZ_SECONDS) $(FUZZ_TARGETS)
