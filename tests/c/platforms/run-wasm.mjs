// Runs tests/c/same_bits.c, linked as WebAssembly, and prints what it prints elsewhere.
import { readFileSync } from "node:fs";

function text(address) {
  const bytes = new Uint8Array(instance.exports.memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {
  env: {
    report(part, hash, size) {
      console.log(`${text(part)}: ${(hash >>> 0).toString(16).padStart(8, "0")} over ${size} bytes`);
    },
    fail(message, line) {
      throw new Error(`same_bits.c:${line}: ${text(message)}`);
    },
  },
});
process.exitCode = instance.exports.main();
