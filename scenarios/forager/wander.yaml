summary: A creature goes straight for any treat that its body can reach, and otherwise wanders at random.
include: forager.rules.yaml

kinds:
  creature:
    knows: [treat]
    brain:
      priority:
        - eat: target
        - seek: target
        - seq:
            - choose: { kind: treat, where: straightTo(it) }
            - seek: target
        - wander: { speed: 1.875, turn: 0.02 }
