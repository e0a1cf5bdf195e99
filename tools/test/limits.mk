# Fuzzing, and the growth of construction; see docs/testing.md and docs/limits.md.

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/targets/*.rs)))

.PHONY: fuzz bench-growth lint-limits

fuzz:
	tools/test/fuzz.sh $(FUZZ_SECONDS) $(FUZZ_TARGETS)

target/c/growth: bench/growth.c $(C_HEADERS) $(STATIC)
	$(BUILD_C)

bench-growth: target/c/growth
	$< $(if $(AT_LIMIT),limit) $(ONLY)

lint: lint-limits

lint-limits:
	$(CARGO) fmt --check --manifest-path tests/fuzz/Cargo.toml
	$(CARGO) clippy --manifest-path tests/fuzz/Cargo.toml --target-dir target --locked --no-default-features -- -D warnings
	$(CC) -std=c99 $(STRICT) -fsyntax-only -Iinclude bench/growth.c
