level: { file: keep.txt, spawn: { '@': player, S: guard } }
player: player
attributes:
  health: { min: 0, max: 10, default: 10 }
  mood: { values: [calm, angry] }
  locked: { default: false }
  post: { type: place }
world:
  alarm: { default: 0 }
blackboard:
  sightings: { default: 0 }
actions:
  hit: { target: player, reach: 1, effects: { target.health: target.health - 1 } }
  taunt: {}
words:
  conditions:
    isNight: {}
    fears: { params: { who: thing, within: { default: 3 } } }
  values:
    aggro: { type: number }
  actions:
    dash: { params: { to: place, speed: { default: 5 }, gait: { values: [walk, run], optional: true } } }
trees:
  hunt: { when: sees($prey), do: { chase: $prey } }
kinds:
  player: { attributes: { health: 10 } }
  door: { attributes: { locked: true } }
  guard:
    attributes: { health: 5, mood: calm }
    can: [hit, taunt]
    brain:
      machine:
        states:
          REST: { label: resting, priority: [{ when: received(poke), do: taunt }, idle] }
          ATTACK: { priority: [{ hit: player }, { subtree: hunt, with: { prey: player } }] }
        transitions:
          - { from: REST, to: ATTACK, on: alarm }
          - { from: ATTACK, to: REST, after: 5s }
