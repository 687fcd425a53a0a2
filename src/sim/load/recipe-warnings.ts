import type { ScenarioDefinition } from '../../character/cast/compile/schema.ts';
import type { Entity } from '../../character/cast/host/percepts.ts';
import type { Problem } from '../../core/errors.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { mapItems } from '../../rules/lists.ts';
import type { Rules } from '../../rules/rules.ts';
import type { ActionDefinition } from '../../rules/schema.ts';
import { parseExpression, printSyntax, type Syntax } from '../../rules/syntax.ts';

/** A number of one of an action's parts, as `target.logs`. */
type Count = string;

/** An amount that an action uses up, and cannot be done without. */
interface Input {
  count: Count;
  least: number;
  at: Cursor;
}

/** The kinds that can have each part in an action. */
type Players = Record<string, readonly string[]>;

/** Stands for any amount above 0. */
const SOME = 1e-9;

function countIn(text: string): Count {
  return text.includes('.') ? text : `self.${text}`;
}

/** Whether an effect can only lower its count: to 0, or by a subtraction. */
function lowers(key: string, written: unknown): boolean {
  if (typeof written !== 'string') return written === 0;
  const isLess = (syntax: Syntax): boolean => {
    if (syntax.type === 'CallExpression' && printSyntax(syntax.callee) === 'max')
      return (syntax.arguments as Syntax[]).every((one) => printSyntax(one) === '0' || isLess(one));
    return (
      syntax.type === 'BinaryExpression' &&
      syntax.operator === '-' &&
      countIn(printSyntax(syntax.left)) === countIn(key)
    );
  };
  return isLess(parseExpression(written));
}

/** The parts of a condition that ask for at least some number. */
function minimumsIn(syntax: Syntax, at: Cursor): Input[] {
  if (syntax.type !== 'BinaryExpression') return [];
  const { operator, left, right } = syntax;
  if (operator === '&&') return [left, right].flatMap((side) => minimumsIn(side as Syntax, at));
  const [more, less] = operator.startsWith('<') ? [right, left] : [left, right];
  const least = Number(printSyntax(less)) + (operator.length === 1 ? SOME : 0);
  return /^[<>]=?$/.test(operator) && least > 0 ? [{ count: countIn(printSyntax(more)), least, at }] : [];
}

function inputsOf({ takes = {}, effects = {}, requires, verify }: ActionDefinition, at: Cursor): Input[] {
  const spent = Object.keys(effects)
    .filter((key) => lowers(key, effects[key]))
    .map(countIn);
  const asked = Object.entries({ requires, verify }).flatMap(([field, checks]) =>
    mapItems(checks, at.at(field), (check, checkAt) =>
      minimumsIn(parseExpression(String(typeof check === 'object' ? check.that : check)), checkAt),
    ).flat(),
  );
  const taken = Object.entries(takes).map(([key, amount]) => ({
    count: countIn(key),
    least: Number.isNaN(Number(amount)) ? SOME : Number(amount),
    at: at.at('takes', key),
  }));
  return [...taken, ...asked.filter(({ count }) => spent.includes(count))];
}

/** Whether an output adds to a number of one of some kinds. One who cannot do it now might be allowed to. */
function reaches(players: Players, output: Count, kinds: readonly string[], name: string): boolean {
  const [role, own] = output.split('.');
  return own === name && (players[role]?.length === 0 || players[role]?.some((kind) => kinds.includes(kind)));
}

/** Each action that uses up something which no thing starts with, and which no action that can be done gives. */
export function unsuppliedRecipes(
  definition: ScenarioDefinition,
  rules: Rules,
  things: readonly Entity[],
  at: Cursor,
): Problem[] {
  const kinds = [...rules.kinds.values()];
  // A level with no character in it is filled by the game.
  const isFilled = things.some(({ kind }) => rules.kinds.get(kind)?.can.length);
  const present = new Set(isFilled ? things.map(({ kind }) => kind) : rules.kinds.keys());
  const supplied = new Set<string>();
  // What a worker can come to carry may be left in a heap.
  const drops = Object.values(definition.jobs ?? {}).flatMap((job) => Object.entries(job.drops ?? {}));
  const recipes = [...rules.actions.values()].map((action) => {
    const written = definition.actions?.[action.name] ?? {};
    const { effects = {}, gives = {} } = written;
    const doers = kinds.filter(({ can }) => can.includes(action.name)).map(({ name }) => name);
    const players: Players = { self: doers, target: action.targets, tool: action.tools };
    const outputs = [...Object.keys(gives), ...Object.keys(effects).filter((key) => !lowers(key, effects[key]))];
    return { action, players, inputs: inputsOf(written, at.at('actions', action.name)), outputs: outputs.map(countIn) };
  });
  const isLacking = (players: Players, { count, least }: Input): boolean => {
    const [role, name] = count.split('.');
    const attribute = rules.attributes.get(name);
    const grows = rules.drifts.some((drift) => drift.attribute === attribute && (drift.steady ?? 1) > 0);
    if (!attribute || !Object.hasOwn(players, role) || grows || definition.deal?.[name]) return false;
    return players[role].every((kind) => {
      const holders = [rules.kinds.get(kind), ...things.filter((thing) => thing.kind === kind)];
      const most = holders.reduce((best, one) => Math.max(best, Number(one?.attributes[name] ?? attribute.default)), 0);
      return (supplied.has(`${kind}.${name}`) ? attribute.max : most) < least;
    });
  };
  let left = recipes.filter(({ players }) => players.self.length > 0);
  for (let before = Infinity; left.length < before;) {
    before = left.length;
    left = left.filter(({ action, players, inputs, outputs }) => {
      const hasPlace = [players.target, players.tool].every(
        (some) => some.length === 0 || some.some((kind) => present.has(kind)),
      );
      if (!hasPlace || inputs.some((input) => isLacking(players, input))) return true;
      if (action.makes) present.add(action.makes.kind);
      for (const [role, name] of outputs.map((count) => count.split('.')))
        for (const kind of players[role] ?? []) supplied.add(`${kind}.${name}`);
      for (const [item, heap] of drops.filter(([name]) => outputs.includes(`self.${name}`))) {
        present.add(heap);
        supplied.add(`${heap}.${item}`);
      }
      return false;
    });
  }
  return left.flatMap(({ action, players, inputs }) =>
    inputs
      .filter((input) => isLacking(players, input))
      .map(({ count, least, at: inputAt }) => {
        const [role, name] = count.split('.');
        const givers = recipes.filter(
          (one) =>
            one.action !== action && one.outputs.some((output) => reaches(one.players, output, players[role], name)),
        );
        const { max } = rules.attributes.get(name) ?? { max: Infinity };
        const cause =
          max < least
            ? `nothing can have more than ${max}`
            : givers.length > 0
              ? `${givers.map((one) => `"${one.action.name}"`).join(' and ')} would give them, but can never be done`
              : `no ${players[role].join(' or ')} starts with enough, and no action that can be done gives it any`;
        return {
          ...inputAt.position(),
          message: `nothing can supply the ${name} that "${action.name}" uses up: ${cause}.`,
        };
      }),
  );
}
