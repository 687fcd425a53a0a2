import type { ReactNode } from 'react';
import type { Path } from '../../files/edits.ts';
import { isMap, keysOf } from '../../ui/values.ts';
import { Field, Parts } from '../form/field.tsx';
import { Fold } from '../form/frames.tsx';
import { hintAt, titleOf } from '../form/hints.ts';
import { effectiveAt } from '../form/inheritance.ts';
import { Faults } from '../form/leaf.tsx';
import { schemaAt, shapeOf } from '../form/shape.ts';
import { useData, useFaults, useSchema } from '../form/state.ts';
import { completed, keyOf, type Layout, OF_A_CHARACTER } from './layout.ts';

/** Some fields of the map at a path. */
export function Fields({ path, fields }: { path: Path; fields: readonly string[] }): ReactNode {
  const [root, data] = [useSchema(), useData()];
  return fields.map((field) => {
    const at = [...path, keyOf(field)];
    const [schema, floor] = [schemaAt(root, at), path.length];
    return field.endsWith('.*') && isMap(effectiveAt(data, at) ?? {}) ? (
      <Parts
        key={field}
        isTop
        path={at}
        floor={floor}
        shape={shapeOf(schema)}
        hint={hintAt(at)}
        name={titleOf(keyOf(field))}
      />
    ) : (
      <Field key={field} path={at} {...{ schema, floor }} />
    );
  });
}

/** Every field of a definition, under headings. `children` come first. */
export function Sheet({
  path,
  layout,
  omit = [],
  children,
}: {
  path: Path;
  layout: Layout;
  omit?: readonly string[];
  children?: ReactNode;
}): ReactNode {
  const [data, { fields }] = [useData(), shapeOf(schemaAt(useSchema(), path))];
  const faults = useFaults(path).filter((one) => one.path.length === path.length);
  const keys = [...new Set([...keysOf(fields), ...keysOf(effectiveAt(data, path))])].filter(
    (key) => !omit.includes(key),
  );
  const isCharacter = effectiveAt(data, [...path, 'brain']) !== undefined;
  const { '': first = [], ...rest } = completed(layout, keys);
  return (
    <div className="fields">
      <Faults faults={faults} />
      {children}
      <Fields path={path} fields={first} />
      {Object.entries(rest).map(([heading, group]) => {
        const paths = group.map((field) => [...path, keyOf(field)]);
        const given = paths.filter((one) => effectiveAt(data, one) !== undefined).map((one) => one.at(-1));
        return (
          <Fold
            key={heading}
            isHeading
            name={heading}
            paths={paths}
            preview={given.join(', ')}
            startsOpen={given.length > 0 || (isCharacter && OF_A_CHARACTER.includes(heading))}
          >
            <Fields path={path} fields={group} />
          </Fold>
        );
      })}
    </div>
  );
}
