summary: A guard walks his round, chases the thief on sight, and searches where he lost him.

level:
  file: guard.txt
  spawn: { '@': thief, G: gold }

player: thief
won: touches(thief, gold)
lost: touches(guard, thief)

things:
  sentry:
    kind: guard
    at: [8, 3]
    route: [[8, 3], [17, 3], [17, 9], [8, 9], [8, 3]]

kinds:
  gold:
    look: goal
    size: 0.5
  guard:
    look: { colour: red }
    speed: 4.5
    sight: { range: 7, angle: 110, forget: 8s }
    brain:
      priority: # an earlier entry interrupts a later one
        - when: sees(thief)
          do: { chase: thief }
        - when: remembers(thief)
          do: { search: thief }
        - patrol: { speed: 2, pause: 0.5s }
  thief:
    speed: 4
    knows: gold
    brain: # the stand-in, who plays until you steer
      steps:
        - wait: random(2, 18)
        - goTo: gold
