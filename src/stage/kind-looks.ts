import type { Scenario } from '../character/cast/compile/scenario.ts';
import type { LookDefinition } from '../character/scenario/look-schema.ts';
import type { WrittenLook } from '../character/scenario/look.ts';
import { InputError, type Problem } from '../core/errors.ts';
import { resolvePath } from '../core/files.ts';
import { suggest } from '../core/suggest.ts';
import type { Attribute } from '../rules/attributes.ts';
import { Cursor, sourceFromData } from '../rules/cursor.ts';
import { compileExpression } from '../rules/expression.ts';
import { lineageOf } from '../rules/inherit.ts';
import type { Expression } from '../rules/schema.ts';
import type { Evaluate } from '../rules/terms.ts';
import type { Situation, Value } from '../rules/thing.ts';
import { situationVocabulary } from '../rules/vocabulary.ts';
import { ICONS } from './icons.ts';
import { BAR_COLOURS, colourNamed, Colours, HEALTHY, PALETTE } from './palette.ts';
import type { Appearance } from './scene.ts';

/** A kind's look, with what it inherits and the defaults filled in. */
export interface KindLook {
  /** It has a colour only if one is written. */
  own: Partial<Appearance>;
  /** For one that has no colour by any other way. */
  usualColour: string;
  colourBy?: Evaluate<Situation>;
  team?: string;
  cases: { holds: Evaluate<Situation>; look: Partial<Appearance> }[];
  bars: { attribute: Attribute; least: number; most: number; colour: string }[];
  values: string[];
  label?: boolean;
  isCharacter: boolean;
  projectile: boolean;
  missile?: { blast?: number; noise?: number };
}

const HEALTH = /^(health|hp|hitPoints)$/i;
const COLOURS_OF_ICONS = new Map([
  ['tree oak bush goal', PALETTE.green],
  ['key item ring', PALETTE.gold],
  ['door open-door logs crate barrel cart food', PALETTE.brown],
]);

function appearanceOf(written: Omit<LookDefinition, 'cases'>, file: string): Partial<Appearance> {
  const { icon, sprite, frame, colour } = written;
  return {
    ...(icon && { icon, sprite: undefined }),
    ...(sprite !== undefined && { sprite: { file: resolvePath(file, sprite), frame } }),
    ...(colour && { colour: colourNamed(colour) }),
  };
}

/** The looks of a scenario's kinds. A fault in one is a warning, and only that part is left out. */
export class KindLooks {
  readonly colours = new Colours();
  readonly warnings: Problem[] = [];
  readonly byKind = new Map<string, KindLook>();
  /** The attributes other than health that have bars. */
  private readonly barred: string[] = [];
  private readonly scenario: Scenario;

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    const { player, rules, looks } = scenario;
    for (const [kind, { colour }] of looks)
      if (colour && scenario.isCharacter(kind)) this.colours.reserve(colourNamed(colour));
    // The player's side is blue, and the next is red.
    for (const kind of new Set([...(player === null ? [] : [player]), ...rules.kinds.keys()]))
      this.byKind.set(kind, this.compile(kind));
  }

  private compile(kind: string): KindLook {
    const { rules, looks, definition } = this.scenario;
    const kinds = definition.kinds ?? {};
    const lineage = lineageOf(kind, kinds);
    const layers = lineage.flatMap((name) => looks.get(name) ?? []);
    const giving = (field: keyof LookDefinition): WrittenLook | undefined => layers.find((one) => field in one);
    const isCharacter = this.scenario.isCharacter(kind);
    const inherited = Object.assign({}, ...lineage.map((name) => kinds[name]).reverse());
    const { attributes, blocks, openWith } = rules.kinds.get(kind) ?? {};
    const byRole = isCharacter ? 'person' : blocks && openWith ? 'door' : inherited.missile ? 'grenade' : undefined;
    const icon = lineage.find((name) => Object.hasOwn(ICONS, name)) ?? (inherited.projectile ? 'arrow' : byRole);
    const own: Partial<Appearance> = Object.assign(
      { icon },
      ...layers.map((layer) => appearanceOf(layer, layer.at.file)).reverse(),
    );
    const team = [inherited.team ?? attributes?.team ?? []].flat()[0]?.toString() || undefined;
    const ofIcon = [...COLOURS_OF_ICONS].find(([icons]) => icons.split(' ').includes(own.icon ?? ''))?.[1];
    const isColoured = team !== undefined || (isCharacter && !own.colour);
    const [withBars, withCases, withColourBy] = [giving('bars'), giving('cases'), giving('colourBy')];
    const health = Object.keys(attributes ?? {}).filter(
      (name) => HEALTH.test(name) && rules.attributes.get(name)?.type === 'number',
    );
    return {
      own,
      team,
      isCharacter,
      projectile: inherited.projectile !== undefined,
      missile: inherited.missile,
      usualColour: isColoured ? this.colours.of(team ?? `kind ${kind}`) : (ofIcon ?? PALETTE.grey),
      colourBy: withColourBy && this.expression(withColourBy.colourBy ?? '', 'any', withColourBy),
      cases: (withCases?.cases ?? []).flatMap((one) => {
        const holds = this.expression(one.when, 'boolean', withCases as WrittenLook);
        return holds
          ? { holds, look: { ...appearanceOf(one, withCases?.at.file ?? ''), group: String(one.when) } }
          : [];
      }),
      bars: (withBars ? this.attributes(withBars, 'bars') : health).map((name) => this.barOf(kind, name)),
      values: this.attributes(giving('values'), 'values'),
      label: giving('label')?.label,
    };
  }

  /** With no `max`, a bar is full at the most that any of its kind starts with. */
  private barOf(kind: string, name: string): KindLook['bars'][0] {
    const { rules, spawns } = this.scenario;
    const attribute = rules.attributes.get(name) as Attribute;
    const starts = [rules.kinds.get(kind), ...spawns.filter((one) => one.kind === kind)];
    const most = Number.isFinite(attribute.max)
      ? attribute.max
      : starts.reduce((best, one) => Math.max(best, Number(one?.attributes[name] ?? attribute.default)), 0) || 1;
    if (!HEALTH.test(name) && !this.barred.includes(name)) this.barred.push(name);
    const colour = HEALTH.test(name) ? HEALTHY : BAR_COLOURS[this.barred.indexOf(name) % BAR_COLOURS.length];
    return { attribute, least: Number.isFinite(attribute.min) ? attribute.min : 0, most, colour };
  }

  private attributes(look: WrittenLook | undefined, field: 'bars' | 'values'): string[] {
    const known = [...this.scenario.rules.attributes.values()]
      .filter(({ type }) => field === 'values' || type === 'number')
      .map(({ name }) => name);
    const what = field === 'bars' ? 'an attribute that is a number' : 'an attribute';
    return [look?.[field] ?? []].flat().filter((name) => {
      if (look && !known.includes(name)) this.warn(look, `"${name}" is not ${what}. ${suggest(name, known)}`);
      return known.includes(name);
    });
  }

  private expression(text: Expression, type: 'any' | 'boolean', look: WrittenLook): Evaluate<Situation> | undefined {
    const at = new Cursor(sourceFromData({ text })).at('text');
    const vocabulary = situationVocabulary(this.scenario.rules.declared, ['self']);
    try {
      return at.checked(() => compileExpression<Situation, Value>(text, type, vocabulary, at));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.warn(look, error.problems[0].message);
    }
  }

  private warn({ at }: WrittenLook, fault: string): undefined {
    const message = `in this look, ${fault}`.trimEnd();
    if (!this.warnings.some((one) => one.message === message && one.line === at.line))
      this.warnings.push({ ...at, message });
  }
}
