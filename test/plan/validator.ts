// Checks plans by the meaning of PDDL itself, with no grounding. It shares no code with the planner.

function parse(text) {
  const tokens = text
    .toLowerCase()
    .replace(/;.*/g, '')
    .match(/[()]|[^\s()]+/g);
  const read = () => {
    const list = [];
    for (let token = tokens.shift(); token !== ')'; token = tokens.shift()) list.push(token === '(' ? read() : token);
    return list;
  };
  tokens.shift();
  return read();
}

function typed(list) {
  const dash = list.indexOf('-');
  if (dash < 0) return list.map((name) => [name, ['object']]);
  const types = [list[dash + 1]].flat().filter((word) => word !== 'either');
  return [...list.slice(0, dash).map((name) => [name, types]), ...typed(list.slice(dash + 2))];
}

function interpret(domainText, problemText) {
  const sections = [...parse(domainText), ...parse(problemText)].filter(Array.isArray);
  const section = (name) => sections.find(([head]) => head === name)?.slice(1) ?? [];
  const parents = typed(section(':types'));
  const isA = (type, sort) =>
    type === sort ||
    sort === 'object' ||
    parents.some(([name, above]) => name === type && above.some((one) => one !== type && isA(one, sort)));
  const objects = [...typed(section(':constants')), ...typed(section(':objects'))];
  const ofTypes = (sorts) =>
    objects.filter(([, types]) => types.some((type) => sorts.some((sort) => isA(type, sort)))).map(([name]) => name);
  const bindings = (list, outer) =>
    typed(list).reduce(
      (all, [name, sorts]) => all.flatMap((one) => ofTypes(sorts).map((object) => ({ ...one, [name]: object }))),
      [outer],
    );
  const atom = (form, bound) => form.map((word) => bound[word] ?? word).join(' ');
  const values = new Map(
    section(':init')
      .filter(([head]) => head === '=')
      .map(([, term, value]) => [term.join(' '), Number(value)]),
  );

  const holds = (form, state, bound) => {
    const [head = 'and', a, b] = form;
    const test = (part, under = bound) => holds(part, state, under);
    if (head === 'and' || head === 'or') return form.slice(1)[head === 'and' ? 'every' : 'some']((part) => test(part));
    if (head === 'forall' || head === 'exists')
      return bindings(a, bound)[head === 'forall' ? 'every' : 'some']((under) => test(b, under));
    if (head === 'not') return !test(a);
    if (head === 'imply') return !test(a) || test(b);
    return head === '=' ? (bound[a] ?? a) === (bound[b] ?? b) : state.has(atom(form, bound));
  };
  const changes = (form, state, bound) => {
    const [head = 'and', a, b] = form;
    if (head === 'and') return form.slice(1).flatMap((part) => changes(part, state, bound));
    if (head === 'forall') return bindings(a, bound).flatMap((under) => changes(b, state, under));
    if (head === 'when') return holds(a, state, bound) ? changes(b, state, bound) : [];
    if (head === 'increase') return [{ cost: Array.isArray(b) ? values.get(atom(b, bound)) : Number(b) }];
    return [head === 'not' ? { lose: atom(a, bound) } : { gain: atom(form, bound) }];
  };
  const actions = sections.filter(([head]) => head === ':action');
  const field = (action, key) => (action.includes(key) ? action[action.indexOf(key) + 1] : []);

  return {
    start: new Set(
      section(':init')
        .filter(([head]) => head !== '=')
        .map((fact) => fact.join(' ')),
    ),
    isGoal: (state) => holds(section(':goal')[0], state, {}),
    steps: () =>
      actions.flatMap((action) =>
        bindings(field(action, ':parameters'), {}).map(
          (bound) => `(${[action[1], ...Object.values(bound)].join(' ')})`,
        ),
      ),
    /** Undefined when the step cannot be taken. */
    take(state, step) {
      const [name, ...given] = parse(step);
      const action = actions.find((one) => one[1] === name);
      const parameters = typed(field(action, ':parameters'));
      const bound = Object.fromEntries(parameters.map(([variable], index) => [variable, given[index]]));
      if (
        given.length !== parameters.length ||
        parameters.some(([, sorts], index) => !ofTypes(sorts).includes(given[index]))
      )
        return undefined;
      if (!holds(field(action, ':precondition'), state, bound)) return undefined;
      const all = changes(field(action, ':effect'), state, bound);
      const kept = [...state].filter((fact) => !all.some(({ lose }) => lose === fact));
      const cost = section(':metric').length > 0 ? all.reduce((sum, change) => sum + (change.cost ?? 0), 0) : 1;
      return { state: new Set([...kept, ...all.flatMap(({ gain }) => gain ?? [])]), cost };
    },
  };
}

/** A plan's cost. Throws when it is not a plan. */
export function validate(domain, problem, steps) {
  const world = interpret(domain, problem);
  let [state, total] = [world.start, 0];
  for (const step of steps) {
    const next = world.take(state, step);
    if (!next) throw new Error(`${step} cannot be taken`);
    [state, total] = [next.state, total + next.cost];
  }
  if (!world.isGoal(state)) throw new Error('the goal does not hold at the end');
  return total;
}

/** The least cost, by trying everything; null when there is no plan. */
export function leastCost(domain, problem) {
  const world = interpret(domain, problem);
  const [steps, done, open] = [world.steps(), new Set(), [{ state: world.start, cost: 0 }]];
  while (open.length > 0) {
    const { state, cost } = open.sort((a, b) => b.cost - a.cost).pop();
    const key = [...state].sort().join();
    if (world.isGoal(state)) return cost;
    if (done.has(key)) continue;
    done.add(key);
    for (const next of steps.flatMap((step) => world.take(state, step) ?? []))
      open.push({ state: next.state, cost: cost + next.cost });
  }
  return null;
}
