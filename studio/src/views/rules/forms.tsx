import type { ScenarioDefinition } from 'gumption';
import type { ReactNode } from 'react';
import { setValue, useNames, useValue } from '../../files/workspace.ts';
import type { Path } from '../../files/yaml-edit.ts';
import {
  Check,
  Choice,
  Entry,
  Field,
  Pairs,
  parseValue,
  Picks,
  printValue,
  Remove,
  Row,
  toggled,
} from '../../ui/fields.tsx';
import { useDesk } from '../desk.ts';

type Attributes = NonNullable<ScenarioDefinition['attributes']>;
type Kinds = NonNullable<ScenarioDefinition['kinds']>;

export function WorldForm({ name }: { name: string }): ReactNode {
  return <AttributeForm name={name} section="world" />;
}

export function AttributeForm({ name, section = 'attributes' }: { name: string; section?: string }): ReactNode {
  const at = (key: string): Path => [section, name, key];
  const { type, values, default: first } = useValue<Attributes[string]>([section, name]) ?? {};
  const isNumber = type === 'number' || (!type && !values && ['number', 'undefined'].includes(typeof first));
  return (
    <>
      <Choice
        label="Type"
        path={at('type')}
        options={['number', 'boolean', 'text', 'choice', 'thing', 'place', 'route']}
        blank={values ? 'choice' : isNumber ? 'number' : 'as its default'}
      />
      {(values || type === 'choice') && (
        <Row label="Choices">
          <Entry
            label="Choices"
            value={[values ?? []].flat().join(', ')}
            placeholder="closed, open"
            onCommit={(text) => setValue(at('values'), text.split(/\s*,\s*/).filter(Boolean))}
          />
        </Row>
      )}
      {isNumber && (
        <>
          <Field label="Least" path={at('min')} />
          <Field label="Most" path={at('max')} />
          <Field label="Drift" path={at('drift')} placeholder="its change in a second" />
        </>
      )}
      <Field label="Default" path={at('default')} />
      {section === 'attributes' && (
        <Choice label="Hidden" path={at('hidden')} options={[true, 'inspect']} blank="no: others see it" />
      )}
    </>
  );
}

/** Conditions, each with its words. `words` is the field that holds those. */
function Checks({
  path,
  noun,
  words,
  hint,
}: {
  path: Path;
  noun: string;
  words: 'need' | 'else';
  hint: string;
}): ReactNode {
  const written = useValue(path);
  const items: unknown[] = [written ?? []].flat();
  const put = (index: number, item: unknown): void =>
    Array.isArray(written) && !(item === undefined && items.length === 1)
      ? setValue([...path, index], item)
      : setValue(path, item === undefined ? undefined : items.toSpliced(index, 1, item));
  const add = (that: string): void =>
    put(items.length, words === 'else' ? { that, else: 'That does not work.' } : that);
  return (
    <>
      {items.map((item, index) => {
        const check = (typeof item === 'object' ? item : { that: item }) as Record<string, unknown>;
        const label = `${noun} ${index + 1}`;
        return (
          <div key={index} className="pair">
            <Entry
              label={label}
              value={printValue(check.that)}
              onCommit={(text) =>
                put(index, typeof item === 'object' ? { ...check, that: parseValue(text) } : parseValue(text))
              }
            />
            <span>{words === 'else' ? 'else' : 'as'}</span>
            <Entry
              label={`Message of ${label}`}
              value={printValue(check[words])}
              placeholder={hint}
              onCommit={(text) => put(index, { ...check, [words]: text || undefined })}
            />
            <Remove label={label} onClick={() => put(index, undefined)} />
          </div>
        );
      })}
      <Entry label={`Add ${noun}`} value="" placeholder="+ a condition" onCommit={add} />
    </>
  );
}

/** The kinds that list an action in one of their own fields. */
function Listers({
  label,
  field,
  action,
}: {
  label: string;
  field: 'can' | 'offers' | 'enables';
  action: string;
}): ReactNode {
  const [kinds, actions] = [useValue<Kinds>(['kinds']) ?? {}, useNames('actions')];
  const listOf = (kind: string): string[] =>
    kinds[kind]?.[field] === 'all' ? actions : [kinds[kind]?.[field] ?? []].flat();
  return (
    <Row label={label}>
      <div className="chips" role="group" aria-label={label}>
        {Object.keys(kinds).map((kind) => (
          <Check
            key={kind}
            label={kind}
            checked={listOf(kind).includes(action)}
            onToggle={() => setValue(['kinds', kind, field], toggled(listOf(kind), action))}
          />
        ))}
      </div>
    </Row>
  );
}

export function ActionForm({ name }: { name: string }): ReactNode {
  const at = (key: string): Path => ['actions', name, key];
  const [kinds, attributes] = [useNames('kinds'), useNames('attributes')];
  const places = [
    ...attributes.flatMap((one) => [one, `target.${one}`, `tool.${one}`]),
    ...useNames('world').map((one) => `world.${one}`),
  ];
  return (
    <>
      <Listers label="Done by" field="can" action={name} />
      <Picks label="Done to" path={at('target')} options={kinds} />
      <Picks label="Done with" path={at('tool')} options={kinds} />
      <div className="columns">
        <Field label="Reach" path={at('reach')} placeholder="cells, or touch" suggestions={['touch']} />
        <Field label="Duration" path={at('duration')} placeholder="2s" />
        <Field label="Cooldown" path={at('cooldown')} />
        <Field label="Cost" path={at('cost')} placeholder="for plans" />
      </div>
      <h3>
        Requires <small>Otherwise it is not offered.</small>
      </h3>
      <Checks path={at('requires')} noun="requirement" words="need" hint="how a plan says it" />
      <h3>
        Verifies <small>Otherwise the attempt fails, with the message.</small>
      </h3>
      <Checks path={at('verify')} noun="check" words="else" hint="the message" />
      <h3>
        Changes <small>All of these, or none.</small>
      </h3>
      <Pairs
        noun="effect"
        path={at('effects')}
        keys={places}
        hint="an attribute, such as target.state"
        blank={(key) => key}
      />
      <Picks label="Removes" path={at('removes')} options={['self', 'target', 'tool']} />
      <Field label="Makes" path={at('makes')} suggestions={kinds} />
    </>
  );
}

export function KindForm({ name }: { name: string }): ReactNode {
  const at = (...keys: string[]): Path => ['kinds', name, ...keys];
  const [attributes, actions, kinds] = [
    useValue<Attributes>(['attributes']) ?? {},
    useNames('actions'),
    useNames('kinds'),
  ];
  const isCharacter = [useValue(at('brain')), useValue(at('speed'))].some((one) => one !== undefined);
  const firstValue = (key: string): unknown => {
    const { default: given, values, type, min } = attributes[key] ?? {};
    const blanks: Record<string, unknown> = { boolean: false, text: '', thing: null, place: null, route: [] };
    return given ?? values?.[0] ?? (type && type in blanks ? blanks[type] : (min ?? 0));
  };
  return (
    <>
      <div className="columns">
        <Choice label="A sort of" path={at('is')} options={kinds.filter((one) => one !== name)} blank="nothing" />
        <Field label="Size" path={at('size')} placeholder="0.8" />
        <Choice label="Solid" path={at('solid')} options={[true]} blank="no" />
        <Field label="How many" path={['place', name, 'count']} placeholder="if the level has none" />
      </div>
      <Picks label="Offers" path={at('offers')} options={actions} />
      <Picks label="Is a tool for" path={at('enables')} options={actions} />
      <Field label="Blocks while" path={at('blocks')} />
      <Field label="Gone when" path={at('gone')} />
      <h3>
        Attributes <small>With their first values.</small>
      </h3>
      <Pairs
        noun="attribute"
        path={at('attributes')}
        keys={Object.keys(attributes)}
        hint="an attribute"
        blank={firstValue}
      />
      <h3>As a character</h3>
      {isCharacter ? (
        <>
          <Picks label="Can" path={at('can')} options={actions} />
          <div className="columns">
            <Field label="Speed" path={at('speed')} placeholder="3" />
            <Field label="Sight" path={at('sight', 'range')} placeholder="10" />
          </div>
          <h3>
            Motives <small>Bounds that “satisfy” keeps, such as hunger &lt; 90.</small>
          </h3>
          <Pairs
            noun="motive"
            path={at('motives')}
            hint="a name for a motive"
            blank={() => `${Object.keys(attributes).at(-1)} < 90`}
          />
        </>
      ) : (
        <div>
          <button onClick={() => (setValue(at('brain'), { priority: ['idle'] }), useDesk.setState({ panel: 'brain' }))}>
            Give it a brain
          </button>
        </div>
      )}
    </>
  );
}
