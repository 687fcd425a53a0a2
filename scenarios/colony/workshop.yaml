summary: Twenty workers take jobs from a board, turn trees into an order of chairs, build and fell walls, and keep their hours.
ticks: 36000 # five days
clock: { day: 4min, start: 6, spread: 0.7 }

level:
  file: valley.txt
  spawn:
    { '@': worker, V: worker, T: tree, f: bush, S: store, M: mill, B: bench, P: pantry, b: bed, C: cart, w: wall,
      x: { kind: wall, built: true, wanted: false } }

place:
  worker: { count: 20 }
  tree: { from: worker, count: 15, steps: [4, 25] }
  bush: { from: worker, count: 8, steps: [4, 25] }
  store: { from: worker, count: 2, steps: [2, 12] }
  mill: { from: worker, count: 2, steps: [2, 15] }
  bench: { from: worker, count: 3, steps: [2, 15] }
  pantry: { from: worker, count: 2, steps: [2, 15] }
  bed: { from: worker, count: 20, steps: [3, 25] }
  cart: { from: worker, count: 1, steps: [4, 25] }
deal:
  hunger: { to: worker, between: [0, 45] }
  joinery: { to: worker, between: [0.5, 2] }
  due: { to: wall, between: [0, 120] }
won: every(cart, it.chairs >= it.order) and every(wall, it.built == it.wanted)
lost: some(worker, it.hunger >= 100 or it.tiredness >= 100)

items: { logs: , planks: , chairs: , berries: }
attributes:
  hunger: { min: 0, max: 100, drift: 0.3 }
  tiredness: { min: 0, max: 100, drift: 0.25 }
  ripe: { min: 0, max: 12, drift: 0.05 }
  joinery: { default: 1 }
  order: {}
  built: { type: boolean }
  wanted: { type: boolean }
  due: {} # the second at which a wall is to be built or felled

actions:
  chop: { target: tree, reach: 1.5, duration: 8s, takes: { target.logs: 4 }, gives: { logs: 4 } }
  saw: { target: mill, reach: 1.5, duration: 4s, takes: { logs: 4 }, gives: { planks: 4 } }
  join: { target: bench, reach: 1.5, duration: 6 / joinery, takes: { planks: 4 }, gives: { target.chairs: 1 } }
  pick: { target: bush, reach: 1.5, duration: 5s, takes: { target.ripe: 6 }, gives: { berries: 6 } }

  takeLogs: { target: store, reach: 1.5, duration: 1s, takes: { target.logs: 4 }, gives: { logs: 4 } }
  takePlanks: { target: store, reach: 1.5, duration: 1s, takes: { target.planks: 4 }, gives: { planks: 4 } }
  lift:
    target: [bench, heap]
    reach: 1.5
    duration: 1s
    takes: { target.logs: target.logs, target.planks: target.planks, target.chairs: target.chairs }
    gives: { logs: target.logs, planks: target.planks, chairs: target.chairs }
  stow:
    target: store
    reach: 1.5
    duration: 1s
    takes: { logs: logs, planks: planks }
    gives: { target.logs: logs, target.planks: planks }
  load: { target: cart, reach: 1.5, duration: 1s, takes: { chairs: chairs }, gives: { target.chairs: chairs } }
  shelve: { target: pantry, reach: 1.5, duration: 1s, takes: { berries: berries }, gives: { target.berries: berries } }

  raise:
    target: wall
    reach: 1.5
    duration: 6s
    requires: not target.built
    takes: { planks: 4 }
    effects: { target.built: true }
  raze: { target: wall, reach: 1.5, duration: 6s, requires: target.built, effects: { target.built: false } }

  eat: { target: pantry, reach: 1.5, duration: 3s, takes: { target.berries: 1 }, effects: { hunger: 0 } }
  sleep: { target: bed, reach: touch, duration: 30s, effects: { tiredness: 0 } }

trees:
  stow: { claim: { what: store, wait: 30s }, do: { use: stow } }
  load: { claim: { what: cart, wait: 30s }, do: { use: load } }

jobs:
  fell:
    for: tree
    when: target.logs >= 4
    within: 45
    drops: { logs: heap }
    do: { steps: [{ use: chop }, { subtree: stow }] }
  mill:
    for: store
    when: target.logs >= 4
    most: min(2, target.logs / 4)
    priority: 1
    within: 45
    drops: { logs: heap, planks: heap }
    do:
      steps:
        - { claim: { what: target, take: { logs: 4 } }, do: { use: takeLogs } }
        - { claim: { what: mill, wait: 30s }, do: { use: saw } }
        - subtree: stow
  craft:
    for: store
    when: target.planks >= 8 # the rest is kept for walls
    most: min(2, target.planks / 4 - 1)
    priority: 2
    skill: joinery
    within: 45
    drops: { planks: heap }
    do:
      steps:
        - { claim: { what: target, take: { planks: 4 } }, do: { use: takePlanks } }
        - { claim: { what: bench, wait: 30s }, do: { use: join } }
  deliver:
    for: bench
    when: target.chairs >= 2
    priority: 3
    within: 45
    drops: { chairs: heap }
    do: { steps: [{ use: lift }, { subtree: load }] }
  tidy:
    for: heap
    priority: 3
    within: 45
    drops: { logs: heap, planks: heap, chairs: heap }
    do:
      steps:
        - use: lift
        - tries: [{ con: chairs == 0 }, { subtree: load }]
        - tries: [{ con: logs + planks == 0 }, { subtree: stow }]
  forage:
    for: pantry
    when: target.berries < 15
    priority: 4
    within: 45
    do: { steps: [{ claim: { what: bush, take: { ripe: 6 } }, do: { use: pick } }, { use: shelve }] }
  build:
    for: wall
    when: target.wanted and not target.built and time >= target.due
    priority: 4
    within: 45
    drops: { planks: heap }
    do:
      steps:
        - claim: { what: store, take: { planks: 4 } }
          do: { claim: { what: target, wait: 30s }, do: { use: takePlanks } }
        - use: raise
  demolish:
    for: wall
    when: target.built and not target.wanted and time >= target.due
    priority: 4
    within: 45
    do: { use: raze }

kinds:
  tree: { attributes: { logs: 24 }, slots: [[-0.9, 0], [0.9, 0], [0, 0.9]], capacity: 1 }
  bush: { size: 0.6, attributes: { ripe: 12 }, look: { label: false } }
  heap: { size: 0.4, gone: stock == 0, look: { icon: logs, label: false } }
  store:
    look: { icon: crate, values: [logs, planks] }
    attributes: { logs: 0, planks: 16 }
    slots: [[-1, 0], [1, 0], [-0.7, 1], [0.7, 1], [-0.7, -1], [0.7, -1]]
  mill: { slots: [[-0.9, 0], [0.9, 0]], queue: [0, 0.9], look: saw }
  bench: { attributes: { chairs: 0 }, slots: [[0, -0.9], [0, 0.9]], look: { icon: hammer, values: chairs } }
  pantry:
    look: { icon: barrel, values: berries }
    attributes: { berries: 12 }
    slots: [[-1, 0], [1, 0], [-0.7, 1], [0.7, 1], [-0.7, -1], [0.7, -1]]
  cart: { attributes: { chairs: 0, order: 50 }, slots: [[-1, 0], [1, 0], [0, -1]], look: { values: [chairs, order] } }
  bed: {}
  wall:
    look: { label: false }
    size: 1
    attributes: { built: false, wanted: true, due: 0 }
    blocks: built
    slots: [[0, -1], [0, 1], [-1, 0], [1, 0]]
    capacity: 1
  worker:
    look: { values: [logs, planks, chairs, berries] }
    size: 0.6
    speed: 2.5
    solid: true
    can: all
    attributes: { hunger: 0, tiredness: 0, joinery: 1 }
    sight: { range: 4, forget: never, every: 90 }
    familiar: 200
    motives:
      fed: { keep: hunger < 100, start: 75, stop: 20 }
      rested: { keep: tiredness < 100, start: 80, stop: 20 }
    brain:
      priority:
        - schedule:
            - { hours: 22-5, claim: bed, do: { steps: [{ use: sleep }, idle] } }
            - { hours: 12-16, cooldown: 60s, claim: { what: pantry, wait: 30s }, do: { use: eat } }
            - { hours: 5-22, do: work }
        - idle
