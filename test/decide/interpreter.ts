import { createRandom, randomFloat } from '../../src/core/random.ts';

/** The textbook way: one object to a node, each holding its own state. It shares no code with the runtime. */
export function interpret(tree, options, agent) {
  const stream = createRandom(1, agent.id);
  const mind = { now: 0, messages: [], target: undefined, inHook: false, bodyAction: null };
  const ask = (condition) => options.conditions[condition.name](agent);

  function make(node, parent, guards) {
    const self = { node, parent, active: false, running: null, children: [] };
    const adopt = (child, within = guards) => {
      const made = make(child, self, within);
      self.children.push(made);
      return made;
    };
    const run = (child) => {
      const status = child.tick();
      if (status === 'running' && self.running !== child) self.running?.halt();
      if (status === 'running' || self.running === child) self.running = status === 'running' ? child : null;
      return status;
    };
    const own = KINDS[node.type](node, { self, adopt, run, guards });
    const haltChildren = () => {
      self.running?.halt();
      self.running = null;
      for (const child of self.children) child.halt();
    };
    self.halt = () => {
      if (!self.active) return;
      self.active = false;
      haltChildren();
      own.halt?.();
    };
    self.tick = () => {
      if (!own.onlyRoutes && !mind.inHook)
        for (const guard of guards) if (!guard.holds()) throw Object.assign(new Error('broken'), { guard });
      if (!self.active) {
        if (own.available?.() === false) return 'failure';
        if (own.claims) makeWay(self, own.claims === 'surely');
        self.active = true;
        own.start?.();
      }
      const status = own.tick();
      if (status !== 'running') {
        self.active = false;
        haltChildren();
      }
      return status;
    };
    return self;
  }

  function makeWay(child, sure) {
    for (let parent = child.parent; parent; child = parent, parent = parent.parent) {
      const { running, children, node } = parent;
      const comesFirst = children.indexOf(running) < children.indexOf(child);
      if (running && running !== child && (comesFirst || (node.type === 'sel' ? sure : node.type !== 'seq'))) {
        if (node.type !== 'machine') parent.running = (running.halt(), null);
      }
      const follows = ['seq', 'steps'].includes(node.type) && children[0] !== child;
      sure ||= follows || ['branch', 'while', 'until', 'utility'].includes(node.type);
    }
  }

  const list =
    (onward, resumes) =>
    (node, { self, adopt, run }) => {
      const children = node.children.map((child) => adopt(child));
      const tick = () => {
        for (const child of children.slice(resumes ? Math.max(0, children.indexOf(self.running)) : 0)) {
          const status = run(child);
          if (status !== onward) return status;
        }
        return onward;
      };
      return { tick, onlyRoutes: true };
    };
  const mapped =
    (endings) =>
    (node, { adopt, run }) => {
      const child = adopt(node.child);
      return { tick: () => endings[run(child)] ?? 'running', onlyRoutes: true };
    };
  const loop =
    (again) =>
    (node, { adopt, run }) => {
      const child = adopt(node.child);
      let laps;
      const tick = () => {
        if (node.times === 0) return again;
        const status = run(child);
        return status === again && ++laps !== node.times ? 'running' : status;
      };
      return { start: () => (laps = 0), tick };
    };
  const guarded = (node, { self, adopt, run, guards }) => {
    const guard = { holds: () => ask(node.condition) === (node.type === 'while') };
    const child = adopt(node.child, [...guards, guard]);
    const tick = () => {
      try {
        return guard.holds() ? run(child) : node.ends;
      } catch (error) {
        if (error.guard !== guard) throw error;
        makeWay(self, true);
        return node.ends;
      }
    };
    return { tick };
  };

  const KINDS = {
    sel: list('failure', false),
    seq: list('success', false),
    tries: list('failure', true),
    steps: list('success', true),
    invert: mapped({ success: 'failure', failure: 'success' }),
    succeed: mapped({ success: 'success', failure: 'success' }),
    fail: mapped({ success: 'failure', failure: 'failure' }),
    repeat: loop('success'),
    retry: loop('failure'),
    while: guarded,
    until: guarded,
    subtree: (node, parts) =>
      mapped({ success: 'success', failure: 'failure' })({ child: options.trees[node.name] }, parts),
    con: (node) => ({ tick: () => (ask(node) ? 'success' : 'failure') }),
    act(node) {
      const action = options.actions[node.name];
      if (typeof action === 'function') return { claims: 'perhaps', tick: () => action(agent, 1, mind) };
      const hook = (name) => () => action[name](agent, 1, mind);
      return {
        claims: 'surely',
        available: hook('available'),
        start: hook('start'),
        tick: hook('tick'),
        halt: hook('halt'),
      };
    },
    ask: (node, { self }) => ({ tick: () => request(options.body[node.name], self) }),
    wait(node) {
      let due;
      return {
        claims: 'surely',
        start: () => (due = mind.now + node.seconds),
        tick: () => (mind.now >= due ? 'success' : 'running'),
      };
    },
    branch(node, { adopt, run }) {
      const [condition, yes, no] = [node.condition, node.yes, node.no].map((child) => adopt(child));
      return { tick: () => run(condition.tick() === 'success' ? yes : no), onlyRoutes: true };
    },
    timeout(node, { adopt, run }) {
      const child = adopt(node.child);
      let due;
      return { start: () => (due = mind.now + node.seconds), tick: () => (mind.now >= due ? node.ends : run(child)) };
    },
    cooldown(node, { adopt, run }) {
      const child = adopt(node.child);
      let ready = 0;
      const cool = () => (ready = mind.now + node.seconds);
      const tick = () => {
        const status = run(child);
        if (status === 'success') cool();
        return status;
      };
      return { available: () => mind.now >= ready, tick, halt: cool };
    },
    pick(node, { self, adopt, run }) {
      const tickets = node.children.flatMap((child, index) => Array(node.weights[index]).fill(adopt(child)));
      const draw = () => tickets[Math.floor(randomFloat(stream) * tickets.length)];
      return { tick: () => (tickets.length > 0 ? run(self.running ?? draw()) : 'failure'), onlyRoutes: true };
    },
    parallel(node, { adopt }) {
      const children = node.children.map((child) => adopt(child));
      let results;
      const count = (status) => results.filter((result) => result === status).length;
      const verdict = () => {
        if (count('success') >= node.successes) return 'success';
        return count('failure') >= node.failures || count('success') + count('running') < node.successes
          ? 'failure'
          : 'running';
      };
      const tick = () => {
        children.forEach((child, index) => {
          if (verdict() === 'running' && results[index] === 'running') results[index] = child.tick();
        });
        return verdict();
      };
      return { start: () => (results = children.map(() => 'running')), tick };
    },
    utility(node, { adopt, run }) {
      const children = node.options.map((option) => adopt(option.do));
      let chosen = null;
      const tick = () => {
        const candidates = node.options.flatMap((option, index) =>
          (option.targets ? options.targets[option.targets](agent) : [undefined]).map((target) => {
            const score = options.inputs[option.considerations[0].name](agent, target);
            const stays = chosen?.child === children[index] && chosen.target === target;
            return { child: children[index], target, score: stays ? score * (1 + node.inertia) : score };
          }),
        );
        for (const candidate of candidates.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
          if (chosen?.child === candidate.child && chosen.target !== candidate.target) candidate.child.halt();
          const status = run(candidate.child);
          if (status === 'failure') continue;
          chosen = candidate;
          return status;
        }
        chosen = null;
        return 'failure';
      };
      return { tick, halt: () => (chosen = null) };
    },
    machine(node, { adopt }) {
      const states = Object.fromEntries(
        Object.entries(node.states).map(([name, state]) => [
          name,
          typeof state === 'string'
            ? { ends: state }
            : { enter: adopt(state.enter), do: adopt(state.do), exit: adopt(state.exit) },
        ]),
      );
      let [name, remembered, stack, since, result, fresh] = [null, 'A', []];
      const hook = (child) => {
        const was = mind.inHook;
        mind.inHook = true;
        child?.tick();
        child?.halt();
        mind.inHook = was;
      };
      const enter = (next) => {
        [name, since, result] = [next, mind.now, 'running'];
        hook(states[name].enter);
      };
      const move = (message) => {
        const way = node.transitions.find(
          ({ from, to, pop, on, after = 0, done, when }) =>
            !states[name].ends &&
            (from === name || (from === '*' && to !== name)) &&
            on === message &&
            (!pop || stack.length > 0) &&
            mind.now >= since + after &&
            (!done || done === result) &&
            (!when || ask(when)),
        );
        if (!way) return false;
        if (way.push) stack.push(name);
        states[name].do.halt();
        hook(states[name].exit);
        enter(way.pop ? stack.pop() : way.to);
        return true;
      };
      const tick = () => {
        const heard = mind.messages.filter(
          (message) => !(fresh && message.taken) && move(message.name) && (message.taken = true),
        );
        fresh = false;
        if (heard.length === 0) move(undefined);
        if (states[name].ends) {
          [remembered, stack] = ['A', []];
          return states[name].ends;
        }
        result = states[name].do.tick();
        return 'running';
      };
      const halt = () => {
        if (node.history) remembered = name;
        else stack = [];
        hook(states[name].exit);
      };
      return { claims: 'surely', start: () => ((fresh = true), enter(remembered)), tick, halt };
    },
  };

  function tickBody() {
    const status = mind.bodyAction.tick(agent, 1, mind);
    mind.bodyTicked = true;
    if (status !== 'running') mind.bodyAction = null;
    return status;
  }

  function request(wanted, asker) {
    const running = mind.bodyAction;
    if (running === wanted) return 'success';
    const outranks =
      !running || wanted.priority > running.priority || (wanted.priority === running.priority && !running.holds);
    if (!wanted.available(agent) || !outranks) return 'failure';
    makeWay(asker, true);
    running?.halt(agent);
    (mind.bodyAction = wanted).start(agent);
    return tickBody() === 'failure' ? 'failure' : 'success';
  }

  const root = make(tree, null, []);
  return {
    tick(messages) {
      Object.assign(mind, { now: mind.now + 1, bodyTicked: false, messages: messages.map((name) => ({ name })) });
      const status = root.tick();
      if (mind.bodyAction && !mind.bodyTicked) tickBody();
      return status;
    },
  };
}
