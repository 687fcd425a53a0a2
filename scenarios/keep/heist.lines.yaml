nouns:
  en:
    person: { many: people }
    item: { many: things to carry }
    vaultDoor: vault door
    gateKey: gate key
    vaultKey: vault key
    rustyKey: rusty key
    bentKey: bent key
    cake: honey cake
    wine: bottle of wine

verbs:
  en:
    give: { do: 'give {target.object} {tool}', did: '{by} gave {target.object} a gift', didWith: '{by} gave {target} {tool}' }
    rob: { do: 'rob {target.object} of {tool}', did: '{by} robbed {target.object}', didWith: '{by} robbed {target} of {tool}' }
    draw: { do: 'draw water from {target}' }
    gather: { do: 'gather logs from {target}' }
    bake: { do: 'bake bread in {target}', did: '{by} took a batch of bread from the oven' }
    serve: { do: 'take bread to {target}' }
    wash: { do: 'wash linen in {target}' }
    strike: { did: '{by} struck {target.object}' }
    shoot: { did: '{by} shot {target.object}' }
    smash: { did: '{by} clubbed {target.object}' }
    take: { did: '{by} took {target.object}' }
    tryKey: { do: 'turn {tool} in {target}', did: '{by} found the key that fits {target.object}' }
    menace: { do: 'put a knife to {target}', did: '{by} put a knife to {target.object}' }
    cosh: { do: 'knock {target.object} out', did: '{by} knocked {target.object} senseless' }
    bait: { do: 'toss {target.object} {tool}', did: '{by} tossed {target.object} a titbit', didWith: '{by} tossed {target} {tool}' }
    blowHorn: { do: sound the alarm, did: '{by} sounded the alarm' }
    yield: { did: '{by} threw down {by.their} sword' }
    lift: { do: 'slip {tool} from {target.object}', did: '{by} slipped the vault key off {target}''s belt' }
    wear: { do: put on the apron, did: '{by} tied on the apron, and looked like any maid' }
    arm: { did: '{by} drew her weapons' }
    eat: { do: 'eat at {target}', did: '{by} sat down to supper' }
    unlock: { did: '{by} unlocked {target.object}' }

lines:
  en:
    sneaks: Someone will have hidden a key to that postern.
    talks: A cake, a bottle and a smile should do it.
    fights:
      - say: No time for manners.
      - { when: weapon == 'knife', say: That porter does not look brave. }
      - { when: weapon == 'cudgel', say: 'One tap, and the key is mine.' }
    throws: Go and find that pebble.
    halt: [You there! Halt!, An intruder! To me!]
    whoIsThere:
      - say: Who is there?
      - { when: self == alys, say: What was that? }
      - { when: self == dunstan, say: I heard something. }
    nothing:
      - say: Only a rat.
      - { when: self == alys, say: 'The wind, I suppose.' }
    wanted:
      - say: Find her! Search the keep!
      - { when: thief.armed and distance(thief) < 9, say: To arms! To arms! }
    thereSheIs:
      - say: There she is!
      - { when: self == alys, say: I see her! }
      - { when: 'holds(crown, thief)', say: She has the crown! Cut her off! }
    lostHer: [I have lost her. Spread out!, Where has she gone?]
    searching:
      - say: Look behind the pillars.
      - { when: self == alys, say: I will take this side of the hall. }
      - { when: self == dunstan, say: She must be near the vault. }
      - { when: self == porter, say: Nobody came past me. }
    hurt:
      - say: I am hit!
      - { when: self == alys, say: It is only a scratch. }
      - { when: self == porter, say: I am too old for this! }
      - { when: self == dunstan, say: Keep her off me! }
    mercy:
      - say: Enough! I yield!
      - { when: self == porter and thief.x < gate.x, say: Take the key! I have children! }
      - { when: self == brand, say: I am not paid enough for this. }
    theCrown: She has the crown! Stop her!
    stirs: [Hrrm?, Grub smells something.]
    roars: [GRUB SMASH!, MINE!]
    feasts: Mmm. For Grub?
    lateHour: The gate stays shut until dawn.
    coverMe:
      - say: She has a bow! Get down!
      - { when: self == alys, say: Cover me! }
      - { when: self == porter, say: Mind that bow! }
      - { when: self == dunstan, say: Go! I have you covered. }
    leaves: Time to go.
    believed:
      - say: [Is that so?, I did not know that.]
      - { when: self == mara, say: [Mercy on us!, Wait until the watch hears of this.] }
      - { when: self == pip, say: ['Never! Here, in the keep?', I miss everything.] }
      - { when: self == steward, say: [This is an outrage., And what is the watch doing?] }
      - { when: self == dunstan, say: [Not on my watch., I will deal with it.] }
      - { when: self == brand, say: Leave that to me. }
      - { when: self == brand and target == mara, say: 'Stay in the kitchen, love.' }
      - { when: self == alys, say: [Which way did she go?, Keep behind me.] }
      - { when: beaten and world.alarm, say: I have had enough for one night. }
      - { when: self == edith, say: 'And she seemed so nice.' }
      - { when: self == porter and target == edith and liking(thief) >= 0, say: 'You are too kind to strangers, Edith.' }
    story.gone: '{thing} fell.'
    story.won:
      - say: Wren rode off into the night, with the crown in her saddlebag and the horn sounding behind her.
      - { when: not world.alarm, say: 'Wren rode off with the crown, and the watch was none the wiser.' }
      - { when: world.alarm and health <= 4, say: 'Wren hauled herself into the saddle, more dead than alive. She had the crown.' }
    story.lost:
      - say: Her horse waited all night, and the crown stayed in the keep.
      - { when: time >= 240, say: 'Dawn broke, and the crown had not reached her horse.' }
