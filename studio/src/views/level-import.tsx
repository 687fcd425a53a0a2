import { type Level, type LevelSurvey, loadLevel, planLevel, surveyLevel } from 'gumption/level';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { change, putTexts, useWorkspace } from '../files/workspace.ts';
import { setAt } from '../files/yaml-edit.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Check, toggled } from '../ui/fields.tsx';
import { useDesk } from './desk.ts';
import { Preview } from './preview.tsx';

const LEVEL_FILES = [/\.world$/i, /\.(tmx|tmj|ldtk)$/i, /\.(map|txt|hex|xml)$/i, /\.json$/i];

/** Shows a level that has been dropped in, and lets the user say what is solid. */
export function LevelImport({ dropped }: { dropped: ReadonlyMap<string, string> }): ReactNode {
  const { main, texts } = useWorkspace();
  const names = [...dropped.keys()];
  const [name = names[0]] = LEVEL_FILES.flatMap((ending) =>
    names.filter(
      (one) =>
        ending.test(one) &&
        !/"type"\s*:\s*"tileset"(?![^]*"layers")|^(?![^]*"(layers|levels)")\s*\{/.test(dropped.get(one) ?? ''),
    ),
  );
  const [folder] = useState(() => {
    const beside = main?.replace(/[^/]*$/, '') ?? '';
    return (
      ['levels', 'levels-2', 'levels-3']
        .map((own) => ({ own, path: beside + own }))
        .find(({ path }) => !texts.has(`${path}/${name}`)) ?? { own: 'levels', path: `${beside}levels` }
    );
  });
  const [[survey, setSurvey], [level, setLevel]] = [useState<LevelSurvey>(), useState<Level>()];
  const [[part, setPart], [fault, setFault], [solid, setSolid]] = [useState(''), useState(''), useState<string[]>()];
  // A dropped file has no folder, so each is taken to be wherever the level looks for its name.
  const used = useRef(new Map<string, string>()).current;
  const read = (path: string): Uint8Array => {
    const text = dropped.get(path.replace(/.*\//, ''));
    if (text === undefined) throw new Error('drop that file together with the level.');
    return new TextEncoder().encode(used.set(path, text).get(path));
  };
  const file = name + (part && `#${part}`);
  const rules = solid?.length ? solid : 'none';
  const fail = (error: Error): void => (setFault(error.message), setLevel(undefined));
  useEffect(() => {
    surveyLevel(`${folder.path}/${file}`, { read }).then((found) => {
      setSurvey(found);
      setSolid(found.rules.filter(({ isWall }) => isWall).map(({ rule }) => rule));
    }, fail);
  }, [file]);
  useEffect(
    () =>
      void (
        solid &&
        loadLevel(`${folder.path}/${file}`, { read, terrain: { solid: rules } }).then(
          (found) => (setLevel(found), setFault('')),
          fail,
        )
      ),
    [solid],
  );

  const close = (): void => useDesk.setState({ dropped: null });
  const accept = (): void => {
    putTexts(used);
    change([
      [main ?? '', setAt(['level', 'file'], `${folder.own}/${file}`)],
      [main ?? '', setAt(['level', 'terrain', 'solid'], rules)],
    ]);
    close();
  };
  return (
    <Dialog title={`What is solid in ${name}?`} onClose={close}>
      {survey && survey.levels.length > 1 && (
        <select aria-label="Level" value={part || survey.levels[0]} onChange={({ target }) => setPart(target.value)}>
          {survey.levels.map((one) => (
            <option key={one}>{one}</option>
          ))}
        </select>
      )}
      {level && (
        <Preview
          level={level}
          shapes={planLevel(level).objects.map(({ x, y }) => ({ type: 'circle', role: 'thing', x, y, radius: 0.35 }))}
          width={640}
          height={320}
        />
      )}
      {fault && (
        <p role="alert" className="fault">
          {fault}
        </p>
      )}
      <div className="chips" role="group" aria-label="Solid">
        {survey?.rules.map(({ rule, valueName }) => (
          <Check
            key={rule}
            label={valueName ? `${rule} (${valueName})` : rule}
            checked={solid?.includes(rule) ?? false}
            onToggle={() => setSolid(toggled(solid ?? [], rule))}
          />
        ))}
      </div>
      <footer>
        <button onClick={close}>Cancel</button>
        <button className="primary" disabled={!level} onClick={accept}>
          Use this level
        </button>
      </footer>
    </Dialog>
  );
}
