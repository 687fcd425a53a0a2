import { distance } from '../../../core/geometry.ts';
import { NO_STEP } from '../../../plan/goals/scene.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import { checkName } from '../../../rules/lists.ts';
import type { Thing } from '../../../rules/thing.ts';
import { isAlike, isSameClaim, type Rumour } from '../../../social/rumours.ts';
import { executeStep } from '../../tasks/actions/action-execution.ts';
import type { Character } from '../../tasks/character.ts';
import { expression, number, type Parameter, speed, word } from '../../tasks/word.ts';
import { adopt } from '../planning/pursuit.ts';
import { strive } from '../planning/quest.ts';
import type { Plugin } from '../plugin.ts';
import { compileCustoms } from './customs.ts';
import { goalOf } from './duty.ts';
import { socialFunctions } from './functions.ts';
import { goToTalk } from './help.ts';
import { COMMUNITY, communityOf } from './lookup.ts';
import type { societySchema } from './schema.ts';
import { speak } from './speech.ts';
import { SocietySystem } from './system.ts';

const NO_DUTY = 'it has accepted no request or order';
const NO_NEWS = 'it has no fresh news for anyone in sight';

const obey = word(
  'Carries out the request or order that it has accepted. It fails when it has none.',
  { speed },
  (given) => ({
    available: (character) => communityOf(character).duties.has(character.self.id) || character.decline(NO_DUTY),
    halt(character) {
      const duty = communityOf(character).duties.get(character.self.id);
      if (duty) adopt(character, duty.quest.main, []);
    },
    tick(character) {
      const community = communityOf(character);
      const duty = community.duties.get(character.self.id);
      if (!duty) return character.giveUp(NO_DUTY);
      const action = character.runtime.world.scenario.rules.actions.get(duty.favour.action) as RuleAction;
      const [goal, pace] = [goalOf(duty, action), given.speed(character)];
      const isReady = duty.progress.asked || goal.holds(character);
      let status = isReady ? 'success' : strive(character, duty.quest, goal, { speed: pace, explores: false });
      if (status === 'success' && !isReady) return 'running';
      if (isReady && duty.wants.length === 0)
        status = executeStep(character, { ...NO_STEP, ...duty.favour }, duty.progress, pace);
      if (status === 'running') return 'running';
      community.duties.delete(character.self.id);
      if (status === 'success') return 'success';
      const voice = community.voice(character, duty.for);
      community.announce(
        character,
        voice,
        duty.for,
        voice.utter(voice.line('failed', { deed: voice.favour(duty.favour) })),
      );
      return 'failure';
    },
  }),
);

/** The newest thing that it believes and that someone in sight has not had from that origin, with the nearest such. */
function news(character: Character, within: number): { rumour: Rumour; to: Character } | undefined {
  const { self, memory, runtime } = character;
  const { society } = communityOf(character);
  const { rumours, weights } = society;
  const isFresh = ({ time }: Rumour): boolean => society.time - time <= weights.stale;
  const worthTelling = rumours.of(self.id).filter((rumour) => rumour.sureness >= weights.belief && isFresh(rumour));
  if (worthTelling.length === 0) return undefined;
  const inSight = memory.save().filter((one) => one.seenAt === character.lookedAt && distance(self, one) <= within);
  for (const { id } of inSight.sort((a, b) => distance(self, a) - distance(self, b))) {
    const to = runtime.characters.get(id);
    if (to?.state.driver !== 'brain' || to.isSuspended || society.opinion(self.id, id, 'liking').value < 0) continue;
    const told = (character.notes.told ?? []) as string[];
    const isNews = ({ claim, origin, from }: Rumour): boolean =>
      ![origin, from, claim.about, 'to' in claim ? claim.to : ''].includes(id) &&
      !told.includes(JSON.stringify([id, claim])) &&
      !rumours.of(id).some((other) => (isFresh(other) ? isAlike : isSameClaim)(other.claim, claim));
    const rumour = worthTelling.filter(isNews).at(-1);
    if (rumour) return { rumour, to };
  }
  return undefined;
}

const gossip = word(
  'Goes to someone in sight whom it does not dislike, and passes on some fresh news. It fails when it has none for anyone.',
  { within: number(8), speed },
  (given) => ({
    available: (character) => news(character, given.within(character)) !== undefined || character.decline(NO_NEWS),
    tick(character) {
      const found = news(character, given.within(character));
      if (!found) return character.giveUp(NO_NEWS);
      const { to, rumour } = found;
      character.justify(() => `it has news of ${rumour.claim.about} that ${to.self.id} has not heard`);
      const status = goToTalk(character, to.self.id, given.speed(character));
      if (status === 'running') return status;
      const community = communityOf(character);
      const told = [...((character.notes.told ?? []) as string[]), JSON.stringify([to.self.id, rumour.claim])];
      character.notes.told = told.slice(-community.society.weights.memories);
      if (status === 'success') speak(community, character, to, { act: 'tell', claim: rumour.claim });
      return status;
    },
  }),
);

const line: Parameter<string> = {
  required: true,
  compile: (written, { lines }, at) => (checkName(String(written), lines, 'the key of a line', at), String(written)),
};

const say = word(
  'Says the most specific line of a key that fits, at once. It fails when none does.',
  { line, to: expression<Thing | null>('thing', () => null) },
  (given) => (character) => {
    const [community, to] = [communityOf(character), given.to(character)?.id ?? null];
    const voice = community.voice(character, to);
    const text = voice.utter(voice.line(given.line));
    if (text !== '') community.announce(character, voice, to, text);
    return text === '' ? character.giveUp(`no line of ${given.line} fits`) : 'success';
  },
);

export const society: Plugin<typeof societySchema> = {
  name: COMMUNITY,
  words: { obey, gossip, say },
  attributes: ({ society: given }): ReturnType<NonNullable<Plugin['attributes']>> =>
    given ? { name: { type: 'text' }, gender: { values: ['n', 'f', 'm'] } } : {},
  functions: ({ society: given }) => (given ? socialFunctions(Object.keys(given.factions ?? {})) : {}),
  compile(definition, { rules, isNamed }, at) {
    const customs = compileCustoms(definition, rules, at);
    if (isNamed && !customs.lexicon) at.report('obey, gossip and say need a language. Include english.lines.yaml.');
    if (!isNamed && !definition.society && !customs.lexicon) return null;
    return (runtime) => new SocietySystem(runtime, customs);
  },
};
