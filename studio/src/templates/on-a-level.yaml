level:
  file: level.tmx

kinds:
  character: # place some with the Level panel
    look: { icon: person, colour: red }
    brain:
      priority: # an earlier entry interrupts a later one
        - patrol # if it has a route
        - roam
