# yaml-language-server: $schema=./scenario.schema.json
version: 1
summary: A guard walks his round, and chases the thief on sight.

level:
  file: yard.txt
  spawn: { '@': thief, S: guard, G: gold }

player: thief
won: touches(thief, gold)
lost: touches(guard, thief)

place:
  guard: { route: { points: 3 } } # the seed draws his round

kinds:
  gold: { size: 0.5, look: { icon: ring, colour: gold } }
  guard:
    speed: 4
    sight: { range: 7, angle: 110, forget: 5s }
    brain:
      priority: # an earlier entry interrupts a later one
        - { when: sees(thief), do: { chase: thief } }
        - { when: remembers(thief), do: { search: thief } }
        - patrol: { speed: 2 }
  thief:
    knows: [gold]
    brain: # the stand-in, who plays when you do not
      steps: [{ wait: 'random(0, 8)' }, { goTo: gold }]

expect:
  - always: distance(guard, gold) < 30
  - { within: 900, that: 'touches(thief, gold) or touches(guard, thief)' }
