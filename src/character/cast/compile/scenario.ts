import type { Brain } from '../../../decide/brain.ts';
import type { PlatformGraph } from '../../../nav/platform/platform-graph.ts';
import type { planTrial } from '../../../plan/goals/trial.ts';
import type { Evaluate } from '../../../rules/terms.ts';
import type { Situation } from '../../../rules/thing.ts';
import type { GameCode } from '../../game/own-words.ts';
import type { WordOutline } from '../../plugins/outline.ts';
import type { SideView } from '../../plugins/platformer/side-view.ts';
import type { Plugin, StartSystem } from '../../plugins/plugin.ts';
import type { CompiledScenario } from '../../scenario/compiled.ts';
import type { Expectation } from '../../scenario/expectations.ts';
import type { WrittenLook } from '../../scenario/look.ts';
import type { PlaceDefinition } from '../../scenario/schema.ts';
import type { Layout } from '../../space/layout.ts';
import type { CharacterKind } from '../../tasks/character.ts';
import type { WordDeclarations } from '../../tasks/game-words.ts';
import type { TurnCalls } from '../host/turn-calls.ts';
import type * as Tools from '../inspect/tools.ts';
import type { Deal } from '../start/deal.ts';
import type { ScenarioDefinition } from './schema.ts';

/** A level with its rules and brains, checked and compiled. It never changes, so any number of casts can share it. */
export interface Scenario extends CompiledScenario {
  readonly summary: string;

  /** The tick at which a run stops unless it is told otherwise. */
  readonly ticks: number;

  /** Whether it has a language. */
  readonly talks: boolean;
  /** Whom the player talks to first. */
  readonly partner: string | null;
  /** The keys that the player's controls ask about by name. */
  readonly keys: readonly string[];

  /** Each brain that was written, to draw or check: under its kind's name, or `KIND.controls`. */
  readonly brains: ReadonlyMap<string, Brain<never>>;
  /** What it was compiled from, with its includes merged in. */
  readonly definition: ScenarioDefinition;
  /** What its brains can do, for an editor's palette. */
  readonly words: readonly WordSummary[];
  /** The functions that their expressions can call. */
  readonly functions: readonly string[];

  /** The game's own words, be they declared or supplied, without their code. */
  readonly ownWords: WordDeclarations;

  /** @internal */
  readonly layout: Layout;
  /** By kind. @internal */
  readonly looks: ReadonlyMap<string, WrittenLook>;
  /** @internal */
  readonly gameWords: GameCode;
  /** @internal */
  readonly gamePlugins: readonly Plugin[];
  /** @internal */
  readonly characterKinds: ReadonlyMap<string, CharacterKind>;
  /** By the names of their plugins, in the order in which they act. @internal */
  readonly systems: ReadonlyMap<string, StartSystem>;
  /** @internal */
  readonly rulesAskGame: boolean;
  /** The words of plugins that it does not start. @internal */
  readonly idleWords: readonly string[];

  /** @internal */
  readonly deals: readonly Deal[];

  /** @internal */
  readonly placements: ReadonlyMap<string, PlaceDefinition>;
  /** @internal */
  readonly won: Evaluate<Situation, boolean>;
  /** @internal */
  readonly lost: Evaluate<Situation, boolean>;
  /** @internal */
  readonly expectations: readonly Expectation[];
  /** @internal */
  readonly sideView: SideView | null;
  /** @internal */
  readonly turnCalls: typeof TurnCalls | null;
  /** @internal */
  readonly tools: typeof Tools | null;
  /** @internal */
  readonly planTrial?: typeof planTrial;

  /** Where a kind with `physics` can run, jump and climb. It is baked when first asked for. */
  platformsOf(kind: string): PlatformGraph | undefined;
  /** Works out each such kind's links now, in a worker perhaps, as bytes for `useBake`. */
  bake(): Record<string, Uint8Array>;
  /** Spares it that work, from those bytes or a file of `gumption bake`. Throws an `InputError` for a bake of another level or other physics. */
  useBake(bake: Record<string, Uint8Array> | Uint8Array, file?: string): void;
}

export interface WordSummary {
  name: string;
  summary: string;
  /** The first can be given without its name. */
  parameters: { name: string; required: boolean; type?: string; values?: readonly string[] }[];
}

export function summaryOf(name: string, { summary, parameters }: WordOutline): WordSummary {
  const entries = Object.entries(parameters);
  return {
    name,
    summary,
    parameters: entries.map(([key, { required, type, values }]) => ({ name: key, required, type, values })),
  };
}
