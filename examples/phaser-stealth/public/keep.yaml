level:
  file: keep.tmj # for the command line and the studio: Phaser gives its own tilemap
  spawn: { Player: player, Guard: { kind: guard, route: $route }, Door: door, Gold: gold }

player: player
won: touches(player, gold)
lost: touches(guard, player)

attributes:
  locked: { type: boolean }
  nerve: { min: 0, max: 100, drift: 10 }
  lead: { min: 0, max: 10 } # how many cells ahead of the player a guard aims

actions:
  unlock: { target: door, reach: touch, requires: target.locked, effects: { target.locked: false }, noise: 3 }
  sling: { target: guard, reach: 7, cooldown: 1s, requires: clearLine(target), effects: { target.nerve: 0 } }

kinds:
  gold: { size: 0.5 }
  door: { size: 1, attributes: { locked: true }, blocks: locked, openWith: unlock }
  player:
    size: 0.6
    speed: 5
    footsteps: 7
    can: [sling]
    knows: gold
    brain: # for runs with nobody at the keys: he bides his time, then makes a dash
      steps:
        - { repeat: 4, do: { roam: { steps: 5, speed: 0.7 } } }
        - goTo: gold
  guard:
    speed: 4
    solid: true
    can: [unlock]
    attributes: { nerve: 100, lead: 2 }
    knows: gold
    sight: { range: 7, angle: 100, forget: 8s }
    hearing: 1
    brain:
      priority:
        - { when: nerve < 60, do: { takeCover: { from: player } } }
        - when: sees(player)
          do:
            tries:
              - cutOff: { target: player, from: gold, ahead: lead } # from game.ts
              - chase: player
        - steps: # once for each noise: he goes there, looks round, and goes back to his round
            - con: hears
            - { goTo: { to: noise, within: 1 }, as: listen }
            - { face: home, as: listen }
            - { wait: 0.8s, as: listen }
            - { face: gold, as: listen }
            - { wait: 0.8s, as: listen }
        - { when: remembers(player), do: { search: player } }
        - patrol: { speed: 2, pause: 1s }
