summary: An ogre with a decision tree. When it sees the hero it tries to kill him, by sword or by longbow.
include: dungeon.rules.yaml

kinds:
  ogre:
    sight: { range: 75, forget: 10s }
    brain:
      if: sees(hero)
      then:
        if: can(strike, hero)
        then: { strike: hero }
        else:
          if: can(shoot, hero)
          then: { shoot: hero }
          else: { chase: hero }
      else:
        if: remembers(hero)
        then: { chase: hero }
        else: idle
