import { type Level, type LevelSurvey, loadLevel, planLevel, surveyLevel } from 'gumption/level';
import { type ReactNode, useEffect, useState } from 'react';
import { gatherLevel, isWorld, levelsAmong, takeLevel } from '../files/dropping.ts';
import { ASSET_FILE, folderOf, IMAGE_FILE, nameOf } from '../files/paths.ts';
import type { Files } from '../files/references.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Check } from '../ui/fields.tsx';
import { toggled } from '../ui/values.ts';
import { useDesk } from './desk.ts';
import { OpenButton } from './file-buttons.tsx';
import { MeshPreview } from './mesh-preview.tsx';
import { Preview } from './preview.tsx';

interface Reading {
  files: Files;
  /** With the level's own name, in a file of several. */
  file: string;
  lackedImages: string[];
  /** A 3D level has none of these. */
  flat?: { survey: LevelSurvey; level: Level; solid: string[] };
}

function rulesOf(solid: string[]): string[] | 'none' {
  return solid.length > 0 ? solid : 'none';
}

function some(names: readonly string[]): string {
  return names.length > 5 ? `${names.slice(0, 4).join(', ')} and ${names.length - 4} more` : names.join(', ');
}

/** With no `chosen`, what is solid is as the level's own conventions say. */
async function readLevel(dropped: Files, name: string, part: string, chosen?: string[]): Promise<Reading> {
  const { files, missing, file: path } = await gatherLevel(name, dropped);
  const reading = {
    files,
    file: path + (part && `#${part}`),
    lackedImages: missing.filter((one) => IMAGE_FILE.test(one)),
  };
  if (ASSET_FILE.test(path)) {
    const lacked = missing.filter((one) => !IMAGE_FILE.test(one));
    if (lacked.length > 0) throw new Error(`${path} needs ${some(lacked)}. Drop that here too.`);
    return { ...reading, lackedImages: [] };
  }
  const read = (one: string): Uint8Array => {
    const bytes = files.get(one);
    if (!bytes) throw new Error('drop that file here too.');
    return bytes;
  };
  read.list = (): string[] => [...files.keys()].filter((one) => folderOf(one) === '');
  const survey = await surveyLevel(reading.file, { read });
  const solid = chosen ?? survey.rules.filter(({ isWall }) => isWall).map(({ rule }) => rule);
  const level = await loadLevel(reading.file, { read, terrain: { solid: rulesOf(solid) } });
  return { ...reading, flat: { survey, level, solid } };
}

/** Shows a level that has been dropped in, and lets the user say what is solid. */
export function LevelImport({ dropped }: { dropped: Files }): ReactNode {
  const [names] = useState(() => levelsAmong(dropped));
  const [{ name, part, chosen }, choose] = useState<{ name: string; part: string; chosen?: string[] }>({
    name: names[0],
    part: '',
  });
  const [[reading, setReading], [fault, setFault]] = [useState<Reading>(), useState('')];
  useEffect(() => {
    let isCurrent = true;
    readLevel(dropped, name, part, chosen).then(
      (found) => isCurrent && (setReading(found), setFault('')),
      (error: Error) => isCurrent && setFault(error.message),
    );
    return () => void (isCurrent = false);
  }, [dropped, name, part, chosen]);

  const { survey, level, solid: found } = reading?.flat ?? {};
  const solid = chosen ?? found ?? [];
  const size = { width: 640, height: Math.min(320, innerHeight - 400) };
  const close = (): void => useDesk.setState({ dropped: null });
  const accept = (): Promise<void> =>
    readLevel(dropped, name, part, chosen)
      .then(({ files, file, flat }) => takeLevel(files, file, flat && rulesOf(flat.solid)))
      .catch((error: Error) => setFault(error.message));
  const toggle = (rule: string): void => choose({ name, part, chosen: toggled(solid, rule) });
  return (
    <Dialog
      title={ASSET_FILE.test(name) ? `Use ${nameOf(name)}?` : `What is solid in ${nameOf(name)}?`}
      onClose={close}
    >
      {names.length > 1 && (
        <select aria-label="File" value={name} onChange={({ target }) => choose({ name: target.value, part: '' })}>
          {names.map((one) => (
            <option key={one}>{one}</option>
          ))}
        </select>
      )}
      {survey && survey.levels.length > 1 && (
        <select aria-label="Level" value={part} onChange={({ target }) => choose({ name, part: target.value })}>
          {isWorld(name) && <option value="">The whole world</option>}
          {survey.levels.map((one) => (
            <option key={one}>{one}</option>
          ))}
        </select>
      )}
      {level && !fault && (
        <Preview
          level={level}
          shapes={planLevel(level).objects.map(({ x, y }) => ({ type: 'circle', role: 'thing', x, y, radius: 0.35 }))}
          {...size}
        />
      )}
      {reading && !reading.flat && !fault && <MeshPreview files={reading.files} file={reading.file} {...size} />}
      {fault && (
        <p role="alert" className="fault">
          {fault}
        </p>
      )}
      {!fault && reading && reading.lackedImages.length > 0 && (
        <p className="hint">For its art, drop {some(reading.lackedImages.map(nameOf))} here too.</p>
      )}
      {ASSET_FILE.test(name) && (
        <p className="hint">It is read as metres, with y up. If it is not, set Tile and Up under Rules, Scenario.</p>
      )}
      <div className="chips solids" role="group" aria-label="Solid">
        {survey?.rules.map(({ rule, valueName }) => (
          <Check
            key={rule}
            label={valueName ? `${rule} (${valueName})` : rule}
            checked={solid.includes(rule)}
            onToggle={() => toggle(rule)}
          />
        ))}
      </div>
      <footer>
        <OpenButton label="Add files…" />
        <button onClick={close}>Cancel</button>
        <button className="primary" disabled={!reading || fault !== ''} onClick={accept}>
          Use this level
        </button>
      </footer>
    </Dialog>
  );
}
