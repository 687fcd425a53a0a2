import { type ReactNode, useEffect, useState } from 'react';
import { type Path, valueAt } from '../files/edits.ts';
import { fileOf } from '../files/project.ts';
import { type Member, surveyFolder } from '../files/sharers.ts';
import { useWorkspace } from '../files/workspace.ts';
import { keysOf } from '../ui/values.ts';
import { SharedValues } from './shared-values.tsx';

/** The folder is read again only when its files have been, or the scenario is another. */
let known: { stored: unknown; members: Promise<Member[]> } | undefined;

function useMembers(): Member[] {
  const stored = useWorkspace((workspace) => workspace.stored);
  const [members, setMembers] = useState<Member[]>([]);
  useEffect(() => {
    if (known?.stored !== stored) known = { stored, members: surveyFolder().then((survey) => survey.members) };
    known.members.then(setMembers, () => undefined);
  }, [stored]);
  return members;
}

/** A part of a form that is written at another path, and what the form calls it. */
export type Beside = readonly [name: string, path: Path];

/** Says which files a form writes, and which other scenarios of the folder are made of them too. */
export function Writes({ path, beside = [] }: { path: Path; beside?: readonly Beside[] }): ReactNode {
  const [main, definitions] = [useWorkspace((one) => one.main), useWorkspace((one) => one.definitions)];
  const members = useMembers();
  if (main === null) return null;
  const fields = keysOf(valueAt(definitions?.data, path)).map((field): Beside => [field, [...path, field]]);
  const parts = [...fields, ...beside].map(([name, at]) => ({ name, file: fileOf({ main, definitions }, at) }));
  const own = fileOf({ main, definitions }, path);
  const files = new Set([own, ...parts.map(({ file }) => file)]);
  const say = (file: string): string => {
    const held = new Set(parts.filter((one) => file !== own && one.file === file).map(({ name }) => name));
    const sharers = members.filter((one) => one.main !== main && one.files.includes(file)).map((one) => one.main);
    return (
      file +
      (held.size > 0 ? ` (${[...held].join(', ')})` : '') +
      (sharers.length > 0 ? `, shared with ${sharers.join(', ')}` : '')
    );
  };
  return (
    <>
      <p className="hint writes">Writes to {[...files].map(say).join('; and to ')}.</p>
      {[...files].map((file) => (
        <SharedValues key={file} {...{ file, path }} />
      ))}
    </>
  );
}
