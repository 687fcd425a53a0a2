# Keys, and the doors that they unlock. Nobody can see which fits which.
include: doors.rules.yaml

attributes:
  code: { type: text, hidden: true }

actions:
  take:
    reach: touch
    requires: [{ that: target.holder == null, need: nobody must have it }]
    effects: { target.holder: self }
  unlock:
    target: door
    reach: touch
    requires:
      - { that: target.locked, need: it must be locked }
      - { that: holds(tool), need: I need the key }
    verify:
      - { that: tool.code == target.code, else: The key does not fit., need: the key must fit }
    effects: { target.locked: false }

kinds:
  key: { size: 0.4, offers: take, enables: unlock }
