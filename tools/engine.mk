# Installing, packaging and platforms; see docs/building.md.

PREFIX ?= /usr/local
LIBDIR ?= lib
LIBRARIES ?= target/release
CROSS_BUILT = $(notdir $(wildcard $(addprefix target/native/,linux-arm64 win-x64 win-x86)))

.PHONY: install package test-install

test: test-install

# Programs that link the shared library in place look for it by its SONAME.
all: $(LIBRARIES)/libgraze2d.so.0
$(LIBRARIES)/libgraze2d.so.0: | lib
	ln -sf libgraze2d.so $@

# `sudo make install` seldom finds cargo, and then installs what `make` has built.
install: $(if $(shell command -v $(CARGO)),lib)
	DESTDIR="$(DESTDIR)" PREFIX="$(PREFIX)" LIBDIR="$(LIBDIR)" tools/install.sh $(LIBRARIES)

package: lib
	tools/package.sh $(LIBRARIES) $(CROSS_BUILT)

test-install: lib
	tools/test-install.sh $(LIBRARIES)
