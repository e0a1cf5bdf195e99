# The C# bindings. docs/csharp.md describes these targets.

.PHONY: csharp-raw test-csharp package-csharp bench-csharp

csharp-raw:
	tools/csharp-raw.sh

test: test-csharp

test-csharp: lib
	tools/test-csharp.sh

package-csharp: lib
	tools/package-csharp.sh

bench-csharp: lib
	tools/bench-csharp.sh
