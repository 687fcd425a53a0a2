import { type ReactNode, useMemo } from 'react';
import { type Path, writeFile } from '../files/edits.ts';
import { edit, useWorkspace } from '../files/workspace.ts';
import { unshared } from '../files/yaml/edit-text.ts';
import { placeOf, sharedAt } from '../files/yaml/sharing.ts';
import { Sheet } from '../files/yaml/sheet.ts';

function sheetWithAnchors(text: string): Sheet | undefined {
  try {
    return text.includes('&') ? new Sheet(text) : undefined;
  } catch {
    // No form can edit it now.
    return undefined;
  }
}

/** A path without its section, such as "kinds". */
function nameOf(path: Path): string {
  return path.slice(path.length > 1 ? 1 : 0).join('.');
}

/** Says which values of a form have a YAML anchor, and so what else changes with them. */
export function SharedValues({ file, path }: { file: string; path: Path }): ReactNode {
  const text = useWorkspace(({ texts }) => texts.get(file) ?? '');
  const sheet = useMemo(() => sheetWithAnchors(text), [text]);
  if (!sheet) return null;
  return sharedAt(sheet, path).map((owner) => (
    <p key={owner.start} className="caution shared">
      A change to <b>{nameOf(owner.path)}</b> also changes {sheet.aliasesOf(owner).map(placeOf).map(nameOf).join(', ')},
      through <code>&{owner.node?.anchor}</code>.{' '}
      <button
        title="The anchor and its value go to the first of the others."
        onClick={() => edit([writeFile(file, unshared(text, owner.path))])}
      >
        Stop sharing
      </button>
    </p>
  ));
}
