# Doors, as each kind of level writes them. A character that can `open` goes through those that are not locked.
level:
  costs: { hazard: 20 }
  spawn:
    '+': door
    L: { kind: door, locked: true }
    Door:
      kind: door
      state: "$State == 0 or $open == true ? 'open' : 'closed'"
      locked: $State == 2 or $locked == true or $lockedWith != null

attributes:
  state: { values: [closed, open] }
  locked: { type: boolean }

actions:
  open:
    target: door
    reach: touch
    requires: [{ that: target.state == 'closed', need: it must be closed }]
    verify:
      - { that: not target.locked, else: This door is locked. Unlock it first., need: it must be unlocked }
    effects: { target.state: open }

kinds:
  door:
    attributes: { state: closed, locked: false }
    blocks: state == 'closed'
    openWith: open
