import type { Curve } from 'gumption/decide';
import { type ReactNode, useState } from 'react';
import { renameDefinition } from '../../files/definitions.ts';
import { type Path, valueAt } from '../../files/edits.ts';
import { NAMED_SECTIONS } from '../../files/uses.ts';
import { edit } from '../../files/workspace.ts';
import { Entry, Remove } from '../../ui/fields.tsx';
import { isMap, keysOf, listOf, parseValue, printValue } from '../../ui/values.ts';
import { CurveEditor } from '../brain/curve.tsx';
import { Badge } from '../stage/legend.tsx';
import { BrainLink } from './brain-link.tsx';
import { addEntry, addItem, blankOf, renameEntry, setField, shiftItem, spread } from './commands.ts';
import { Fold, Line } from './frames.tsx';
import { type Hint, hintAt, titleOf } from './hints.ts';
import { effectiveAt, giverOf } from './inheritance.ts';
import { Faults, Inherited, isExpression, Leaf, Picks, type Slot } from './leaf.tsx';
import { isSimple, isTextOnly, menuOf, type Schema, shapeOf } from './shape.ts';
import { awaitField, completeExpression, focusIfAwaited, isAwaited, useData, useFaults } from './state.ts';

/** With more entries than this, each starts shut. */
const FEW = 4;

export interface FieldProps {
  path: Path;
  schema?: Schema;
  /** How many keys of the path stay when it is cleared. By default, all but the last. */
  floor?: number;
  /** The name of the group that it is in, which is added to its own. */
  owner?: string;
  hint?: Hint;
  isRequired?: boolean;
  /** For an entry of a map, or an item of a list. */
  member?: { name: string; title: ReactNode; tools: ReactNode; startsOpen: boolean };
}

/** The form for any value of a scenario, by its schema. */
export function Field({
  path,
  schema,
  floor = path.length - 1,
  owner,
  isRequired,
  member,
  ...given
}: FieldProps): ReactNode {
  const [data, faults, shape] = [useData(), useFaults(path), shapeOf(schema)];
  const hint = { ...hintAt(path), ...given.hint };
  const [isSpread, setSpread] = useState(hint.isSpread ?? false);
  const value = effectiveAt(data, path);
  const label = hint.label ?? titleOf(path[path.length - 1]);
  const name = member?.name ?? (owner === undefined ? label : `${label} of ${owner}`);
  if (isRequired) hint.placeholder ??= 'needed';
  const slot: Slot = { path, shape, hint, name, floor };
  const help = hint.help ?? shape.description;
  const title = member ? member.title : label;
  const line = (isWide: boolean, controls: ReactNode): ReactNode => (
    <Line {...{ title, help, faults, isWide }}>
      {controls}
      {member?.tools}
    </Line>
  );
  const fold = (inside: ReactNode): ReactNode => (
    <Fold
      {...{ name, help, title: title ?? name, paths: [path], preview: printValue(value ?? undefined) }}
      startsOpen={
        isAwaited(path, true) || (member?.startsOpen ?? (value !== undefined || hint.noun !== undefined || isSpread))
      }
      tools={
        member?.tools ?? (
          <>
            {path[2] !== 'attributes' && <Inherited path={path} />}
            {valueAt(data, path) !== undefined && (
              <Remove label={name} onClick={() => edit(setField(data, path, undefined, floor))} />
            )}
          </>
        )
      }
    >
      <Faults faults={faults.filter((one) => one.path.length === path.length)} />
      {inside}
    </Fold>
  );

  if (shape.isBrain) return line(true, <BrainLink {...slot} isRemovable={!member} />);
  if (path.at(-1) === 'curve' && shape.items)
    return fold(
      <div className="wide">
        <CurveEditor curve={value as Curve} onChange={(curve) => edit(setField(data, path, curve), 'curve')} />
      </div>,
    );
  const every = shape.items && (hint.names?.(data, path) ?? menuOf(shapeOf(shape.items))?.map(String));
  if (every) return line(true, <Picks {...slot} every={every} />);
  if (shape.items && !(member && typeof value === 'string' && !shape.fields)) return fold(<Items {...slot} />);
  const hasParts = Boolean(shape.fields ?? shape.entries);
  const isLone = value !== undefined && value !== null && !isMap(value);
  if (hasParts && !isLone && (isMap(value) || !isSimple(shape))) return fold(<Parts {...slot} />);
  const more = (): unknown =>
    shape.items
      ? edit(setField(data, path, [value]))
      : isLone
        ? edit(spread(data, path, schema))
        : setSpread(!isSpread);
  const hasMore = hasParts || shape.items !== undefined;
  const isLong = isExpression(slot) ? shape.scalars.includes('boolean') : isTextOnly(shape) && !hint.names;
  return (
    <>
      {line(
        isLong || hasMore || member !== undefined || printValue(value).length > 14,
        <>
          <Leaf {...slot} />
          {hint.isIcon && <Badge icon={value as string} colour="#5d6573" />}
          <Inherited path={path} />
          {hasMore && (
            <button className="quiet" aria-label={`More for ${name}`} onClick={more}>
              More…
            </button>
          )}
        </>,
      )}
      {isSpread && !isLone && (
        <div className="fields wide inner">
          <Parts {...slot} />
        </div>
      )}
    </>
  );
}

/** A map's fields, and then its entries. `omit` are shown elsewhere. */
export function Parts({
  path,
  shape,
  hint,
  name,
  floor,
  omit = [],
  isTop,
}: Slot & { omit?: readonly string[]; isTop?: boolean }): ReactNode {
  const data = useData();
  const { fields = {}, entries, required } = shape;
  const keys = keysOf(effectiveAt(data, path)).filter((key) => !Object.hasOwn(fields, key) && !omit.includes(key));
  const noun = hint.noun ?? `${name} entry`;
  const offered = hint.keys?.(data, path).filter((key) => !keys.includes(key));
  const inner = Object.hasOwn(fields, 'kind') ? path.length : floor;
  const add = (typed: string): void => {
    const edits = addEntry(data, path, typed, entries);
    awaitField([...path, typed.trim()]);
    edit(edits);
  };
  const memberOf = (key: string): FieldProps['member'] => {
    const isFixed = path[2] === 'attributes' && giverOf(data, [...path, key]) !== undefined;
    const section = path.length === 1 ? NAMED_SECTIONS.find((one) => one === path[0]) : undefined;
    const rename = (typed: string): unknown =>
      section ? renameDefinition(section, key, typed) : edit(renameEntry(data, path, key, typed));
    return {
      name: `${noun} ${key}`,
      startsOpen: keys.length <= FEW,
      title: isFixed ? (
        <>{key}</>
      ) : (
        <Entry label={`Name of ${noun} ${key}`} value={key} suggestions={offered} onCommit={rename} />
      ),
      tools: !isFixed && (
        <Remove label={`${noun} ${key}`} onClick={() => edit(setField(data, [...path, key], undefined, inner))} />
      ),
    };
  };
  return (
    <>
      {Object.entries(fields)
        .filter(([key]) => !omit.includes(key))
        .map(([key, schema]) => (
          <Field
            key={key}
            path={[...path, key]}
            owner={isTop ? undefined : name}
            isRequired={required.includes(key)}
            {...{ schema, floor }}
          />
        ))}
      {keys.map((key, index) => (
        <Field
          key={`entry ${index}`}
          path={[...path, key]}
          schema={entries}
          floor={path.length + 1}
          member={memberOf(key)}
        />
      ))}
      {entries && (
        <div className="pair wide">
          <Entry
            ref={focusIfAwaited(path)}
            label={`Add ${noun}`}
            value=""
            placeholder={`+ ${hint.placeholder ?? hint.noun ?? 'a name'}`}
            suggestions={offered}
            onCommit={add}
          />
        </div>
      )}
    </>
  );
}

/** A list, or one value that stands for a list of one. */
function Items({ path, shape, hint, name, floor }: Slot): ReactNode {
  const data = useData();
  const written = effectiveAt(data, path);
  const [items, item] = [listOf(written), shapeOf(shape.items)];
  const [noun, next] = [hint.noun ?? `${name} item`, [...path, items.length]];
  const first = isSimple(item) ? item : shapeOf(item.fields?.[item.required[0]] ?? { type: 'object' });
  const add = (typed?: string): void => {
    const text = typed?.trim() ?? '';
    const given = isTextOnly(first) ? text : parseValue(first.isTuple && !text.startsWith('[') ? `[${text}]` : text);
    if (typed === undefined) awaitField(next);
    if (typed === undefined || text !== '') edit(addItem(data, path, blankOf(data, next, shape.items, given)));
  };
  return (
    <>
      {items.map((_, index) => {
        const [at, label] = [Array.isArray(written) ? [...path, index] : path, `${noun} ${index + 1}`];
        const tools = (
          <>
            {index > 0 && (
              <button className="quiet" aria-label={`Move ${label} up`} onClick={() => edit(shiftItem(data, at, -1))}>
                ↑
              </button>
            )}
            <Remove label={label} onClick={() => edit(setField(data, at, undefined, floor))} />
          </>
        );
        const member = { name: label, title: null, tools, startsOpen: items.length <= FEW };
        const own = { noun: undefined, placeholder: undefined };
        return <Field key={index} path={at} schema={shape.items} floor={at.length} hint={own} member={member} />;
      })}
      <div className="pair wide">
        {isSimple(first) && !first.isBrain ? (
          <Entry
            label={`Add ${noun}`}
            value=""
            placeholder={`+ ${hint.placeholder ?? hint.noun ?? 'another'}${first.isTuple ? ', such as 1, 0' : ''}`}
            suggestions={(hint.keys ?? hintAt(next).names)?.(data, next)}
            complete={isExpression({ shape: first, hint: {} }) ? completeExpression : undefined}
            onCommit={add}
          />
        ) : (
          <button onClick={() => add()}>Add {noun}</button>
        )}
      </div>
    </>
  );
}
