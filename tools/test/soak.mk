# The long run of the driver, the memory and race checkers, and unloading; see docs/testing.md.

.PHONY: soak test-loom test-unload

soak: $(C_TESTS) target/c/unload
	CC='$(CC)' CARGO='$(CARGO)' tools/test/soak.sh

test-loom:
	CARGO='$(CARGO)' tools/test/soak.sh loom

target/c/unload: tests/c/unload/unload.c include/graze2d.h
	mkdir -p $(@D) && $(CC) -std=c99 $(STRICT) $(CFLAGS) -Iinclude $< $(SYSTEM_LIBS) -o $@

test: test-unload

ifneq ($(shell getconf GNU_LIBC_VERSION 2>/dev/null),)
test-unload: target/c/unload lib
	$< target/release/libgraze2d.so 1000
else
test-unload:
	@bash -c 'source tools/common.sh && skip "unloading, which is measured with glibc"'
endif

.PHONY: lint-loom
lint: lint-loom
lint-loom:
	$(CARGO) fmt --check --manifest-path tests/loom/Cargo.toml
