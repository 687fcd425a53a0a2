level:
  spawn: { Player: player, Guard: { kind: guard, route: $route }, Door: door, Gold: gold }

player: player
won: touches(player, gold)
lost: touches(guard, player)

attributes:
  locked: { type: boolean }
  nerve: { min: 0, max: 100, drift: 10 }

actions:
  unlock: { target: door, reach: touch, requires: target.locked, effects: { target.locked: false }, noise: 3 }
  sling: { target: guard, reach: 7, cooldown: 1s, requires: clearLine(target), effects: { target.nerve: 0 } }

kinds:
  gold: { size: 0.5 }
  door: { size: 1, attributes: { locked: true }, blocks: locked, openWith: unlock }
  player: { speed: 5, footsteps: 7, can: [sling] }
  guard:
    speed: 4
    solid: true
    can: [unlock]
    attributes: { nerve: 100 }
    sight: { range: 7, angle: 100, forget: 8s }
    hearing: 1
    brain:
      priority:
        - { when: nerve < 60, do: { takeCover: { from: player } } }
        - { when: sees(player), do: { chase: player } }
        - { when: exists(noise) and distance(noise) > 1, do: { goTo: noise, as: listen } }
        - { when: remembers(player), do: { search: player } }
        - patrol: { speed: 2, pause: 1s }
