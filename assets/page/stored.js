// What this browser remembers. Where it may store nothing, the page remembers until it is closed.

/** @type {Map<string, string>} */
const meanwhile = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return meanwhile.get(name) ?? localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} value */
export function store(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    meanwhile.set(name, value);
  }
}
