import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { bytesOf, unpack } from "../../dashboard/pictures/shared/payload.js";

const packed = (content) => deflateSync(JSON.stringify(content));

test("base64 gives every byte back", () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, k) => k);
  assert.deepEqual(bytesOf(Buffer.from(bytes).toString("base64")), bytes);
});

test("text, null and full precision survive", async () => {
  const content = { name: "ωᵤ </script>", values: [1 / 3, null, 1e-170] };
  assert.deepEqual(await unpack(packed(content)), content);
});

test("little-endian arrays arrive typed, at any depth", async () => {
  const points = { class: { typed: "Int32", base64: "AQAAAP////8=" }, x: { typed: "Float32", base64: "AADAPw==" } };
  const expected = { class: new Int32Array([1, -1]), x: new Float32Array([1.5]) };
  assert.deepEqual(await unpack(packed({ points })), { points: expected });
});

test("a damaged payload is refused", async () => {
  await assert.rejects(unpack(packed({ rows: 150 }).subarray(0, 8)));
});
