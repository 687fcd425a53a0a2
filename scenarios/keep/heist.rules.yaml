# What can be done in the keep, and the things that stand about in it.
world:
  alarm: { type: boolean }

attributes:
  health: { min: 0 }
  arrows: { min: 0 }
  armed: { type: boolean }

actions:
  strike:
    target: person
    reach: 1.5
    requires: clearLine(target)
    windup: 0.4s
    cooldown: 1.6s
    noise: 8
    effects: { target.health: target.health - 4, armed: true }
    hit: { damage: 4 }
    felt: { liking: -80, fear: 30 }
  shoot:
    target: person
    reach: 9
    requires: [clearLine(target), not target.crouched]
    takes: { arrows: 1 }
    windup: 0.6s
    cooldown: 2s
    effects: { target.health: target.health - 2, armed: true }
    felt: { liking: -80, fear: 30 }
  give:
    target: person
    tool: item
    reach: 1.5
    duration: 1s
    requires: [{ that: holds(tool), need: I must have it }]
    effects: { tool.holder: target }
    felt: { liking: 40, trust: 10 }

kinds:
  person:
    size: 0.7
    solid: true
    speed: 3
    attributes: { health: 6, armed: false }
    can: [open]
    gone: health == 0
    sight: { range: 8, forget: never }
  item:
    look:
      cases:
        - { when: self == crown, icon: ring, colour: gold }
        - { when: self == cake, icon: cake }
        - { when: self == wine, icon: tankard }
    size: 0.4
    offers: take
  key: { is: item, look: { icon: key, colourBy: code } }
  oldKey: { is: item, look: { icon: key, colour: brown } }
  place: { look: { icon: goal }, size: 1 }
  tree: { look: { icon: oak, colour: green, label: false }, size: 1 }
