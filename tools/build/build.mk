# Installing, packaging, platforms, the ABI gate and the playground; see docs/building.md.

PREFIX ?= /usr/local
LIBDIR ?= lib
LIBRARIES ?= target/release
CROSS_BUILT = $(notdir $(wildcard $(addprefix target/native/,linux-arm64 win-x64 win-x86)))

CROSS_PLATFORMS := linux-arm64 win-x64 win-x86 wasm32

.PHONY: install package playground native abi-baseline test-abi test-same-bits test-playground test-install test-platforms

test: test-abi test-same-bits test-playground test-install

# Programs that link the shared library in place look for it by its SONAME.
all: $(LIBRARIES)/libgraze2d.so.1
$(LIBRARIES)/libgraze2d.so.1: | lib
	ln -sf libgraze2d.so $@

# `sudo make install` seldom finds cargo, and then installs what `make` has built.
install: $(if $(shell command -v $(CARGO)),lib)
	DESTDIR="$(DESTDIR)" PREFIX="$(PREFIX)" LIBDIR="$(LIBDIR)" tools/build/install.sh $(LIBRARIES)

package: lib
	tools/build/package.sh $(LIBRARIES) $(CROSS_BUILT)

test-install: lib
	tools/test/install.sh $(LIBRARIES)

test-abi: lib
	tools/test/abi-gate.sh $(LIBRARIES)

# For a release: from then on, everything in today's header must stay.
abi-baseline:
	cp include/graze2d.h tests/abi/graze2d.h
	tools/test/describe-abi.sh tests/abi/graze2d.h >tests/abi/baseline.txt

test-same-bits: target/c/test-same_bits
	$< >$<.txt
	GRAZE_SIMD=baseline $< | diff $<.txt -

native: lib
	tools/build/cross-build.sh $(CROSS_PLATFORMS)
	mkdir -p target/native/linux-x64 && cp $(LIBRARIES)/libgraze2d.so $(LIBRARIES)/libgraze2d.a target/native/linux-x64

test-platforms: native
	tools/build/cross-build.sh osx-arm64 win-x64-msvc
	tools/test/platforms.sh $(LIBRARIES) $(CROSS_PLATFORMS)

target/c/playground: $(wildcard examples-c/playground/*) $(C_HEADERS) $(STATIC)
	@pkg-config --exists sdl2 || { echo "The playground needs pkg-config and SDL2 (libsdl2-dev)." >&2; exit 1; }
	mkdir -p $(@D) && $(CC) -std=c99 $(STRICT) $(CFLAGS) -Iinclude $(filter %.c,$^) $(STATIC) \
		$$(pkg-config --cflags --libs sdl2) $(SYSTEM_LIBS) -o $@

playground: target/c/playground
	$<

ifeq ($(shell pkg-config --exists sdl2 2>/dev/null && echo found),found)
test-playground: target/c/playground
	for scene in shapes swarm platformer; do \
		$< $$scene 1 $<-start.bmp && $< $$scene 60 $<-$$scene.bmp && ! cmp -s $<-start.bmp $<-$$scene.bmp || exit 1; \
	done
else
test-playground:
	@bash -c 'source tools/common.sh && skip "the playground, because SDL2 (libsdl2-dev) is not installed"'
endif
