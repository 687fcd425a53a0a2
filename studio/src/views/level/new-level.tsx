import { type FormEvent, type ReactNode, useState } from 'react';
import { freePath } from '../../files/new-files.ts';
import { nameOf } from '../../files/paths.ts';
import { useWorkspace } from '../../files/workspace.ts';
import { notify } from '../../ui/notices.tsx';
import { newLevel, SIDES } from './commands.ts';
import { carryOut } from './use-tool.ts';

export interface Size {
  width: number;
  height: number;
}

interface SizeProps {
  label: string;
  size: Size;
  onSubmit(size: Size): void;
  children?: ReactNode;
}

/** A width, a height and a button. */
export function SizeForm({ label, size, onSubmit, children }: SizeProps): ReactNode {
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    onSubmit({ width: Number(typed.get('width')), height: Number(typed.get('height')) });
  };
  const box = (side: keyof Size): ReactNode => (
    <input
      {...{ type: 'number', name: side, min: SIDES.least, max: SIDES.most, defaultValue: size[side], required: true }}
      aria-label={`${label}: ${side}`}
    />
  );
  return (
    <form key={`${size.width} ${size.height}`} className="chips size" onSubmit={submit}>
      {box('width')} × {box('height')} {children} <button>{label}</button>
    </form>
  );
}

async function makeLevel(size: Size, extension: string): Promise<void> {
  const { main } = useWorkspace.getState();
  if (main === null) return;
  const file = await freePath(main.replace(/(\.\w+)?$/, `-level.${extension}`));
  const names = { main, file, named: nameOf(file) };
  carryOut(() => newLevel(useWorkspace.getState().definitions?.data, names, size));
}

export function NewLevel(): ReactNode {
  const [extension, setExtension] = useState('txt');
  const make = (size: Size): void => void makeLevel(size, extension).catch((error: Error) => notify(error.message));
  return (
    <SizeForm label="New level" size={{ width: 24, height: 14 }} onSubmit={make}>
      <select aria-label="Shape of the cells" value={extension} onChange={({ target }) => setExtension(target.value)}>
        <option value="txt">squares</option>
        <option value="hex">hexes</option>
      </select>
    </SizeForm>
  );
}
