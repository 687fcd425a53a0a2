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

kinds:
  gold: { size: 0.5 }
  player: { size: 0.5, speed: 5, can: [open], sight: { range: 9 } }
  guard:
    solid: true
    can: [open]
    attributes: { password: swordfish }
    sight: { range: 7, angle: 110, forget: 5s }
    brain:
      priority:
        - { when: sees(player), do: { chase: player } }
        - { when: remembers(player), do: { search: player } }
        - patrol: { speed: 2 }
