// Small functions on plain values. None changes what it is given, so an old level stays whole for undo.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** With no trail of digits from binary arithmetic. */
export const tidy = (value) => Number(value.toPrecision(9));

/** A value as it is shown: 0.79999995, which a float has made of 0.8, is 0.8 again. */
export const shortly = (value) =>
  Number.isFinite(value) && !Number.isInteger(value) ? Number(value.toPrecision(6)) : (value?.rawJSON ?? value);

export const roundTo = (value, step) => tidy(Math.round(value / step) * step);

/** A field may hold whatever was typed into it. */
export const numberOr = (value, fallback) => (Number.isFinite(value) ? value : fallback);

/** A name from a file may be one that every object has, such as "constructor". */
export const own = (object, key) => (object && Object.hasOwn(object, key) ? object[key] : undefined);

export const valueAt = (root, path) => path.reduce(own, root);

/** A copy of a list or an object with one item changed. Undefined takes the item away. */
export function withItem(owner, key, value) {
  if (value === own(owner, key)) return owner;
  if (Array.isArray(owner)) return value === undefined ? owner.toSpliced(key, 1) : owner.with(key, value);
  const copy = { ...owner, [key]: value };
  if (value === undefined) delete copy[key];
  return copy;
}

/** A copy of `root` in which `update` has been applied to the value at `path`. */
export function updateAt(root, path, update) {
  if (path.length === 0) return update(root);
  return withItem(root, path[0], updateAt(own(root, path[0]), path.slice(1), update));
}

export const startsWith = (path, start) => start.every((key, i) => key === path[i]);

/** `wanted`, or else that with the least number after it that is not among `taken`. */
export function freeName(wanted, taken) {
  const stem = wanted.replace(/ \d+$/, "");
  let name = wanted;
  for (let number = 2; taken.includes(name); ++number) name = `${stem} ${number}`;
  return name;
}

/** A key such as "half_width", as a label. */
export const labelOf = (key) => key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

/** As JSON.parse, but a whole number that is too large for JavaScript keeps its digits. */
export const parseExactly = (text) =>
  JSON.parse(text, (_, value, context) =>
    Math.abs(value) > Number.MAX_SAFE_INTEGER && typeof value === "number" && context
      ? JSON.rawJSON(context.source)
      : value,
  );
