summary: Several ogres on the one state machine. They shoot past whoever is in the melee, and each rests on a spot of its own.
include: machine.yaml

place:
  ogre: { atLeast: 2, count: 4, together: true }

# A resting ogre keeps its spot.
kinds:
  ogre: { givesWay: false }
