summary: An empty room, a player, and one character with nothing to do yet.

level:
  file: blank.txt
  spawn: { '@': player, c: character }

player: player

kinds:
  player:
    speed: 5
  character:
    look: { icon: person, colour: red }
    brain:
      priority: # an earlier entry interrupts a later one
        - idle
