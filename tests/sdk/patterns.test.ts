// Holds advertised patterns to Node's `RegExp`. PATTERNS is the file that `properties/patterns.rs` writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

type Row = { pattern: string; answers: [text: string, accepted: boolean][] };

const rows: Row[] = JSON.parse(readFileSync(process.env.PATTERNS ?? "", "utf8"));

/** ECMA-262 tries a match at each code point. V8 also tries inside a surrogate pair, where `\B` holds. */
function matches(sticky: RegExp, text: string): boolean {
  let index = 0;
  return [...text, ""].some((character) => {
    sticky.lastIndex = index;
    index += character.length;
    return sticky.test(text);
  });
}

test("every advertised pattern is valid with the u flag", () => {
  assert.ok(rows.length > 0);
  for (const { pattern } of rows) {
    assert.doesNotThrow(() => new RegExp(pattern, "u"), pattern);
  }
});

test("the validator gives the same answers", () => {
  for (const { pattern, answers } of rows) {
    const sticky = new RegExp(pattern, "uy");
    for (const [text, accepted] of answers) {
      assert.equal(matches(sticky, text), accepted, `${pattern} on ${JSON.stringify(text)}`);
    }
  }
});
