# docs/performance.md explains the variables.
LIBRARY ?= ../target/release/libgraze2d.$(if $(filter Darwin,$(shell uname)),dylib,so)
OUT ?= ../target
BENCH := target/release/graze2d-bench --library $(LIBRARY)

.PHONY: run build docs methods-docs lint

run: build
	$(BENCH) --out $(OUT) $(if $(ONLY),--only '$(ONLY)') $(if $(WHO),--who '$(WHO)') $(if $(QUICK),--quick)

docs: build
	GRAZE_SIMD=baseline $(BENCH) --out $(OUT)/baseline --only shapes:10000
	$(BENCH) --out $(OUT) --publish ../docs/performance.md

methods-docs: build
	$(BENCH) --out $(OUT) --only methods --publish ../docs/methods.md

build:
	cargo build --release --locked --target-dir target

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
