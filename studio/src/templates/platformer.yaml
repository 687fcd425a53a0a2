summary: An enemy seen from the side, who roams the ledges, and jumps and climbs after the player.
hz: 60

level:
  file: platformer.txt
  spawn: { '@': player, E: enemy, G: goal }

player: player
won: touches(player, goal)
lost: touches(enemy, player) or overlaps(hazard, player)

kinds:
  goal:
    size: 0.5
  enemy:
    size: [0.6, 0.8]
    physics: { high: 3, wide: 4, runSpeed: 6 } # the ledge and the gap that it clears, in cells
    sight: { range: 10, forget: 4s }
    brain:
      priority: # an earlier entry interrupts a later one
        - when: remembers(player)
          do: { chase: player }
        - steps:
            - roam: { steps: 12, speed: 3 }
            - wait: 0.5s
  player:
    size: [0.6, 0.8]
    physics: { high: 3, wide: 5, runSpeed: 7.5 }
    knows: goal
    controls: drive
    brain: # the stand-in, who plays until you steer
      steps:
        - wait: random(2, 8)
        - goTo: goal
