# Installing, packaging and cross-building; see docs/building.md.

PREFIX ?= /usr/local
LIBDIR ?= lib
SHIPPED_PLATFORMS := linux-x64 linux-arm64 osx-x64 osx-arm64 win-x64 win-x86
CROSS_PLATFORMS := $(SHIPPED_PLATFORMS) wasm32
CROSS_BUILT = $(notdir $(wildcard $(addprefix target/native/,$(SHIPPED_PLATFORMS))))

.PHONY: install package native release

# `sudo make install` seldom finds cargo, and then installs what `make` has built.
install: $(if $(shell command -v $(CARGO)),lib)
	DESTDIR="$(DESTDIR)" PREFIX="$(PREFIX)" LIBDIR="$(LIBDIR)" tools/build/install.sh $(LIBRARIES)

package: lib
	tools/build/package.sh $(LIBRARIES) $(CROSS_BUILT)

native: lib
	tools/build/cross-build.sh $(CROSS_PLATFORMS)

release:
	tools/build/cross-build.sh $(SHIPPED_PLATFORMS)
	tools/build/package.sh target/native/linux-x64 $(SHIPPED_PLATFORMS)
	tools/csharp/package.sh
