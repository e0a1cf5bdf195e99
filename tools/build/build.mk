# Installing, packaging and cross-building; see docs/building.md.

PREFIX ?= /usr/local
LIBDIR ?= lib
CROSS_PLATFORMS := linux-x64 linux-arm64 win-x64 win-x86 wasm32
CROSS_BUILT = $(notdir $(wildcard $(addprefix target/native/,linux-arm64 win-x64 win-x86)))

.PHONY: install package native

# `sudo make install` seldom finds cargo, and then installs what `make` has built.
install: $(if $(shell command -v $(CARGO)),lib)
	DESTDIR="$(DESTDIR)" PREFIX="$(PREFIX)" LIBDIR="$(LIBDIR)" tools/build/install.sh $(LIBRARIES)

package: lib
	tools/build/package.sh $(LIBRARIES) $(CROSS_BUILT)

native: lib
	tools/build/cross-build.sh $(CROSS_PLATFORMS)
