# docs/performance.md explains the variables.
LIBRARY ?= ../target/release/libgraze2d.$(if $(filter Darwin,$(shell uname)),dylib,so)
OUT ?= ../target

.PHONY: run build lint

run: build
	target/release/graze2d-bench --library $(LIBRARY) --out $(OUT) \
		$(if $(ONLY),--only '$(ONLY)') $(if $(WHO),--who '$(WHO)') $(if $(QUICK),--quick)

build:
	cargo build --release --locked --target-dir target

lint:
	cargo fmt --check
	cargo clippy --release --locked --all-targets -- -D warnings
