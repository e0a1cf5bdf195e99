# The C# bindings. docs/csharp-shipping.md describes these targets.

.PHONY: csharp-raw test-csharp test-csharp-package package-csharp bench-csharp

csharp-raw:
	tools/csharp/raw-layer.sh

test-csharp: lib
	tools/csharp/test.sh

test-csharp-package: package-csharp
	tools/csharp/package-test.sh

package-csharp: lib
	tools/csharp/package.sh

bench-csharp: lib
	tools/csharp/bench.sh
