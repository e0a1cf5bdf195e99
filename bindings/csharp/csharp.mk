# The C# bindings. docs/csharp.md describes these targets.

.PHONY: csharp-raw test-csharp package-csharp bench-csharp

csharp-raw:
	tools/csharp/raw-layer.sh

test-csharp: lib
	tools/csharp/test.sh

package-csharp: lib
	tools/csharp/package.sh

bench-csharp: lib
	tools/csharp/bench.sh
