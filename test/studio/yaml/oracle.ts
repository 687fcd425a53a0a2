import { CST, isAlias, isCollection, isPair, parseDocument, Parser } from 'yaml';

/** Every comment of a text, with its offset, by the YAML library's parser alone. */
export function commentsOf(text) {
  const found = [];
  const visit = (token) => {
    if (token?.type === 'comment') found.push({ offset: token.offset, text: CST.stringify(token) });
    else if (typeof token === 'object' && token !== null) Object.values(token).forEach(visit);
  };
  visit([...new Parser().parse(text)]);
  return found.sort((a, b) => a.offset - b.offset);
}

/** The items of `a` that `b` lacks, counting repeats. */
export function without(a, b) {
  const left = [...b];
  return a.filter((one) => !left.includes(one) || !left.splice(left.indexOf(one), 1));
}

export function pathsIn(data, path = []) {
  if (typeof data !== 'object' || data === null) return [];
  return (Array.isArray(data) ? [...data.entries()] : Object.entries(data)).flatMap(([key, value]) => [
    [...path, key],
    ...pathsIn(value, [...path, key]),
  ]);
}

export const at = (data, path) => path.reduce((inner, key) => inner?.[key], data);

/** What an edit means, done by changing a copy in place. */
export function meaningOf(data, edit) {
  const copy = JSON.parse(JSON.stringify(data));
  const holderOf = (path) =>
    path.slice(0, -1).reduce((holder, key, depth) => {
      const [inner, wantsList] = [holder[key], typeof path[depth + 1] === 'number'];
      if (wantsList && !Array.isArray(inner)) holder[key] = inner === undefined || inner === null ? [] : [inner];
      else if (typeof inner !== 'object' || inner === null) holder[key] = {};
      return holder[key];
    }, copy);
  const put = (path, value, replaces) => {
    const [holder, key] = [holderOf(path), path.at(-1)];
    if (Array.isArray(holder)) holder.splice(key, replaces ? 1 : 0, value);
    else holder[key] = value;
  };
  const [old, gone] = [at(copy, edit.path), Symbol('gone')];
  if (edit.op === 'order' || (edit.op === 'set' && edit.value === undefined && old === undefined)) return copy;
  if (edit.op === 'set' || edit.op === 'insert')
    put(edit.path, edit.value === undefined ? gone : edit.value, edit.op === 'set');
  else {
    put(edit.path, gone, true);
    const to = edit.op === 'move' ? edit.to : edit.path.with(-1, edit.to);
    put(to, old, false);
  }
  const sweep = (_, value) => (Array.isArray(value) ? value.filter((one) => one !== gone) : value);
  return JSON.parse(JSON.stringify(copy, sweep));
}

const leadsTo = (outer, path) => outer.every((key, depth) => String(key) === String(path[depth]));

/** Each node of a text that has an anchor or is an alias, with the path of the value that it gives. */
function sharingIn(node, path = []) {
  const inner = (isCollection(node) ? node.items : []).flatMap((item, index) =>
    isPair(item) ? sharingIn(item.value, [...path, item.key.source]) : sharingIn(item, [...path, index]),
  );
  const place = path.includes('<<') ? path.slice(0, path.indexOf('<<')) : path;
  return [...(node?.anchor || isAlias(node) ? [{ node, place }] : []), ...inner];
}

/**
 * What an edit means where a text shares values: an alias of an anchor that the edit reached has what the `after` text
 * gives it, and every other place is as in `meant`.
 */
export function withAliasesFollowing(meant, edit, before, after, valueAt = at) {
  if (!before.includes('&')) return meant;
  const paths = [edit.path, ...(edit.op === 'move' ? [edit.to] : [])];
  const meets = (places, place) => places.some((one) => leadsTo(one, place) || leadsTo(place, one));
  const [reached, anchors] = [[...paths], new Set()];
  for (const { node, place } of sharingIn(parseDocument(before).contents))
    if (isAlias(node) && anchors.has(node.source)) reached.push(place);
    else if (node.anchor && meets(reached, place)) anchors.add(node.anchor);
  const document = parseDocument(after, { merge: true });
  return sharingIn(document.contents)
    .filter(({ node, place }) => isAlias(node) && anchors.has(node.source) && !meets(paths, place))
    .reduce(
      (data, { place }) => meaningOf(data, { op: 'set', path: place, value: valueAt(document.toJS(), place) }),
      meant,
    );
}

/** A generator of its own, so that a seed means the same edits for ever. */
export function dice(seed) {
  let state = seed * 2654435761 + 1;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 4294967296;
  return { next, pick: (list) => list[Math.floor(next() * list.length)] };
}
