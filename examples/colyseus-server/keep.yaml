include: node_modules/gumption/scenarios/common/doors.rules.yaml
hz: 20
tile: 30

level:
  file: keep.txt
  spawn: { '@': player, S: guard, G: gold }

player: player
place:
  guard: { route: { points: 3 } }

attributes:
  password: { type: text, hidden: true } # never leaves the server

# A player who is arrested, or gets the gold, leaves the game. He joins again to start afresh.
actions:
  arrest: { target: player, reach: touch, requires: target.x > 8 or target.y > 6, removes: target } # not in the first room
  steal: { target: gold, reach: 1.2, removes: self }

kinds:
  gold: { size: 0.5 }
  player: { size: 0.5, speed: 5, can: [open, steal], sight: { range: 9 } }
  guard:
    solid: true
    can: [open, arrest]
    attributes: { password: swordfish }
    sight: { range: 7, angle: 110, forget: 5s }
    brain:
      priority:
        - arrest: player
        - { when: sees(player), do: { chase: player } }
        - { when: remembers(player), do: { search: player } }
        - patrol: { speed: 2 }
