import { isMap, isScalar, isSeq, Scalar, stringify } from 'yaml';
import { type Sheet, type Slot, slotsIn } from './sheet.ts';

/** How a file is laid out, so that what is added looks like the rest. */
export interface Style {
  isJson: boolean;
  /** One level of indentation, and that of a list under its key. */
  step: string;
  listStep: string;
  /** Inside braces, inside brackets, and after a comma or a colon. */
  mapPad: string;
  listPad: string;
  gap: string;
  prefersDouble: boolean;
}

export function styleOf(sheet: Sheet): Style {
  const { root, text } = sheet;
  const slots = slotsIn(root);
  const first = root.children[0];
  const isJson = root.shape === 'flow' && text[root.body] === '{' && (!first || text[first.start] === '"');
  const stepOf = (is: (node: unknown) => boolean): string | undefined => {
    const slot = slots.find(({ key, shape, node }) => key && shape === 'block' && is(node));
    return slot && sheet.lead(slot.body).slice(sheet.lead(slot.start).length);
  };
  const padOf = (bracket: string): string | undefined => {
    const isInline = ({ body, children }: Slot): boolean => children[0]?.start < sheet.lineEnd(body);
    const slot = slots.find((one) => one.shape === 'flow' && text[one.body] === bracket && isInline(one));
    return slot && text.slice(slot.body + 1, slot.children[0].start);
  };
  const count = (type: Scalar.Type): number => slots.filter(({ node }) => isScalar(node) && node.type === type).length;
  const step = (isJson ? /^[ \t]+(?=")/m.exec(text)?.[0] : stepOf(isMap)) ?? '  ';
  const gap = isJson && first?.body === first?.opener && first ? '' : ' ';
  return {
    ...{ isJson, step, gap, listStep: stepOf(isSeq) ?? step, mapPad: padOf('{') ?? gap, listPad: padOf('[') ?? '' },
    prefersDouble: count('QUOTE_DOUBLE') > count('QUOTE_SINGLE'),
  };
}

/** On one line, and quoted only if it must be, or if `type` says so. */
export function printScalar(value: unknown, style: Style, inFlow: boolean, type?: Scalar.Type): string {
  if (style.isJson || (typeof value === 'string' && /[\n\r]/.test(value))) return JSON.stringify(value);
  const scalar = Object.assign(new Scalar(value), typeof value === 'string' && type?.startsWith('QUOTE') && { type });
  const singleQuote = type === 'QUOTE_DOUBLE' || (style.prefersDouble && type !== 'QUOTE_SINGLE') ? false : null;
  const options = { lineWidth: 0, blockQuote: false, flowCollectionPadding: false, singleQuote };
  const print = (one: Scalar): string =>
    inFlow
      ? stringify([one], { ...options, collectionStyle: 'flow' }).slice(1, -2)
      : stringify([one], options).slice(2, -1);
  const text = print(scalar);
  const needsQuotes = text.startsWith('"') && singleQuote === null && !String(value).includes("'");
  return needsQuotes ? print(Object.assign(scalar, { type: 'QUOTE_SINGLE' })) : text;
}
