// Undoes packing.c: six bits to a character, then gzip.

const PACKING_DIGITS = "0123456789bcdfghjklmnpqrstvwxzBCDFGHJKLMNPQRSTVWXZ!#$%()*+,;=?^~";

/** @param {string} packed @returns {Promise<any>} */
function unpack(packed) {
  const values = new Uint8Array(128);
  [...PACKING_DIGITS].forEach((digit, value) => (values[digit.charCodeAt(0)] = value));
  const bytes = new Uint8Array(Math.floor((6 * packed.length) / 8));
  for (let index = 0, length = 0, bits = 0, count = 0; index < packed.length; index++) {
    bits = ((bits & 255) << 6) | values[packed.charCodeAt(index)];
    count += 6;
    if (count >= 8) bytes[length++] = bits >> (count -= 8);
  }
  const zipped = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response(zipped.pipeThrough(new DecompressionStream("gzip"))).json();
}
