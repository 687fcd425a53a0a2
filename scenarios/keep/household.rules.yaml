# The servants work, eat, and pass on what they see.
items: { water: , logs: , bread: , linen: }
attributes:
  hunger: { min: 0, max: 100, drift: 0.6 }

actions:
  draw: { target: well, reach: 1.5, duration: 3s, gives: { water: 1 } }
  gather: { target: woodpile, reach: 1.5, duration: 2s, gives: { logs: 1 } }
  bake: { target: oven, reach: 1.5, duration: 4s, takes: { water: 1, logs: 1 }, gives: { bread: 2 } }
  serve: { target: [table, steward], reach: 1.5, duration: 1s, takes: { bread: 1 }, gives: { target.bread: 1 } }
  eat: { target: table, reach: 1.5, duration: 3s, takes: { target.bread: 1 }, effects: { hunger: 0 } }
  wash: { target: tub, reach: 1.5, duration: 10s, gives: { target.linen: 1 } }
  dine: { duration: 5s, takes: { bread: 1 } }

jobs:
  feed: { for: steward, by: servant, when: target.bread == 0, priority: 2, do: { achieve: { goal: target.bread >= 1, speed: 2.4 } } }
  restock: { for: table, by: servant, when: target.bread < 3, do: { achieve: { goal: target.bread >= 3, speed: 2.4 } } }

trees:
  tellOn:
    priority:
      - { when: not world.alarm, cooldown: 3s, do: { gossip: { within: 10 } } }
      - steps: [{ con: fear(thief) > 10 and sees(thief) and distance(thief) < 4 }, { for: 1.5s, do: { flee: thief } }]

kinds:
  well: { is: place, look: { icon: well, label: false } }
  oven: { is: place, look: { icon: food, colour: orange, label: false } }
  tub: { is: place, look: { icon: barrel, label: false } }
  table: { is: place, look: { icon: food, values: bread }, attributes: { bread: 2 } }
  woodpile: { look: { icon: logs, label: false } }
  bush: { look: { icon: bush, label: false } }
  servant:
    is: person
    look: { icon: villager, colour: green }
    group: household
    attributes: { hunger: 0 }
    can: [draw, gather, bake, serve, eat]
    familiar: 60
    motives: { fed: { keep: hunger < 100, start: 65, stop: 20 } }
    brain:
      priority: [{ subtree: tellOn }, satisfy, work, { goTo: { to: home, within: 1 } }]
  laundress:
    is: person
    look: { icon: villager, colour: green }
    can: [wash, give]
    familiar: 12
    knows: [door]
    brain:
      priority:
        - obey
        - subtree: tellOn
        - { label: to the yard for help, when: not world.alarm and liking(thief) < -15 and gate.state == 'open', do: { goTo: 'cell(16, 9)' } }
        - use: { action: wash, target: tub }
  steward:
    is: person
    look: { icon: boss, colour: purple }
    speed: 1.6
    attributes: { bread: 1, watchful: false }
    can: [dine]
    familiar: 60
    brain:
      priority:
        - subtree: tellOn
        - { label: to the kitchen for help, when: liking(thief) < -15, do: { steps: [{ goTo: { to: table, within: 2 } }, idle] } }
        - steps: [{ wait: 'random(10, 25)' }, { succeed: dine }]
