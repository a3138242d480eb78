// The fragment of the page's address: the seat's code, and the key that unseals its cards.

/** @import {Kind, Sealed} from "../protocol.js" */

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const CODE_LENGTH = 8;

/** Null if it was mistyped. @param {string} fragment @returns {{code: string, pad: string} | null} */
export function readAddress(fragment) {
  const text = fragment
    .toLowerCase()
    .replace(/[#-]|%20/g, "")
    .replace(/o/g, "0")
    .replace(/[il]/g, "1");
  const values = [...text].map((letter) => ALPHABET.indexOf(letter));
  const check = values.pop();
  const sum = values.reduce((total, value, index) => total + (2 * index + 1) * value, 0);
  if (values.length < CODE_LENGTH || values.includes(-1) || check !== sum % 32) return null;
  const bits = values.slice(CODE_LENGTH).map((value) => value.toString(2).padStart(5, "0"));
  return { code: text.slice(0, CODE_LENGTH), pad: bits.join("") };
}

/**
 * The cards that are still held, in the order of `kinds`.
 * @param {{sealed: Sealed | null, spent: string[]}} hand @param {Kind[]} kinds @param {string} pad Its bits.
 * @returns {{kind: Kind, copies: number}[]}
 */
export function unseal({ sealed, spent }, kinds, pad) {
  const dealt = sealed?.digits.map((digit, index) => {
    const first = 3 * (sealed.offset + index);
    return kinds[digit ^ parseInt(pad.slice(first, first + 3), 2)].card;
  });
  const count = (/** @type {string[]} */ cards, /** @type {Kind} */ kind) =>
    cards.filter((card) => card === kind.card).length;
  return kinds
    .map((kind) => ({ kind, copies: count(dealt ?? [], kind) - count(spent, kind) }))
    .filter(({ copies }) => copies > 0);
}
