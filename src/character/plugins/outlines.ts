// Generated from the plugins by test/character/outlines.test.ts. Do not edit.
import type { Outline } from './outline.ts';

// prettier-ignore
export const OUTLINES = {
  alertness: {
    name: "alertness",
    fields: {
      kind: ["hearing","footsteps","suspicion","shares"],
    },
    words: {},
    conditions: {
      hears: {"takes":[],"gives":"boolean"},
      noise: {"takes":[],"gives":"place"},
      suspicion: {"takes":["kind"],"gives":"number"},
    },
  },
  platformer: {
    name: "platforming",
    fields: {
      kind: ["physics","lift"],
    },
    words: {
      drive: {"summary":"Gives the physics the keys that are down, and never ends. With `turning`, it faces the way that it goes.","parameters":{"turning":{"required":false,"type":"boolean"}}},
      turn: {"summary":"Faces the other way, at once. In the air, the keys still steer.","parameters":{}},
      press: {"summary":"Holds some keys down, such as `right jump`, and never ends.","parameters":{"keys":{"required":true}}},
    },
    conditions: {
      rising: {"takes":[],"gives":"boolean"},
      climbing: {"takes":[],"gives":"boolean"},
    },
  },
  turns: {
    name: "cells and turns",
    fields: {
      scenario: ["moves","turns"],
      kind: ["turn"],
      action: ["points"],
    },
    words: {
      bestTurn: {"summary":"By turns: weighs every cell that it can reach with every action from there, and plays the best. It never ends.","parameters":{"actions":{"required":false},"place":{"required":false}}},
    },
    conditions: {
      pointsLeft: {"takes":[],"gives":"number"},
    },
  },
  tactics: {
    name: "tactics",
    fields: {
      scenario: ["tactics"],
      kind: ["missile"],
    },
    words: {
      takeCover: {"summary":"Goes to a near place that hides it from threats, and crouches there. It moves when they come to see it, and fails when there is none.","parameters":{"from":{"required":true},"within":{"required":false,"type":"number"},"caution":{"required":false,"type":"number"},"firing":{"required":false},"speed":{"required":false,"type":"number"}}},
      takePosition: {"summary":"Reserves the place that best meets a query, and goes there.","parameters":{"query":{"required":true},"against":{"required":false},"goal":{"required":false,"type":"place"},"caution":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      sneak: {"summary":"Goes to a place by the way that threats see least of.","parameters":{"to":{"required":true,"type":"place"},"from":{"required":true},"caution":{"required":false,"type":"number"},"within":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      lob: {"summary":"Throws a missile over whatever is in the way, first moving if it must. It never throws where the blast would reach it or a friend.","parameters":{"missile":{"required":true,"type":"kind"},"at":{"required":true,"type":"place"},"within":{"required":false,"type":"number"},"unseen":{"required":false,"type":"boolean"},"caution":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      dodge: {"summary":"Runs out of the blast of any live missile, and waits there until it has gone off. It fails when none is near.","parameters":{"speed":{"required":false,"type":"number"}}},
      leapfrog: {"summary":"With the others of its group: one covers while another advances to the next cover. It succeeds when all are there.","parameters":{"to":{"required":true,"type":"place"},"from":{"required":true},"within":{"required":false,"type":"number"},"bound":{"required":false,"type":"number"},"caution":{"required":false,"type":"number"},"firing":{"required":false},"speed":{"required":false,"type":"number"}}},
      fallBack: {"summary":"The same, away from a fight: by default, to where it started.","parameters":{"to":{"required":false,"type":"place"},"from":{"required":true},"within":{"required":false,"type":"number"},"bound":{"required":false,"type":"number"},"caution":{"required":false,"type":"number"},"firing":{"required":false},"speed":{"required":false,"type":"number"}}},
      flank: {"summary":"With the others of its group: half suppress a target from cover, and the rest go round to fire from its side.","parameters":{"target":{"required":true,"type":"thing"},"range":{"required":false,"type":"number"},"caution":{"required":false,"type":"number"},"firing":{"required":false},"speed":{"required":false,"type":"number"}}},
      searchArea: {"summary":"With the others of its group: spreads out until every place within a radius has been seen.","parameters":{"around":{"required":true,"type":"place"},"radius":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      formation: {"summary":"Keeps its place in a formation behind a leader. Where walls leave no room for that, it falls in behind.","parameters":{"leader":{"required":true,"type":"thing"},"shape":{"required":false},"spacing":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      takeTurn: {"summary":"Succeeds for the first few of its group who ask about a target, and fails for the rest. Put it before an attack in a list: the turn is held until that ends.","parameters":{"target":{"required":true,"type":"thing"},"most":{"required":false,"type":"number"},"each":{"required":false,"type":"time"}}},
    },
    conditions: {
      exposedTo: {"takes":["kind","place"],"optional":1,"gives":"boolean"},
      coveredFrom: {"takes":["kind","place"],"optional":1,"gives":"boolean"},
      threat: {"takes":["kind","place"],"optional":1,"gives":"number"},
      control: {"takes":["kind","place"],"optional":1,"gives":"number"},
      inBlast: {"takes":[],"gives":"boolean"},
    },
    attributes: {
      crouched: {"default":false},
    },
  },
  combat: {
    name: "combat",
    fields: {
      scenario: ["teams"],
      kind: ["team","poise","projectile"],
      action: ["hit","aim"],
    },
    words: {
      orbit: {"summary":"Circles a target, facing it, evenly spread with the others who do. It turns round at walls, and never ends.","parameters":{"target":{"required":true,"type":"place"},"radius":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      keepRange: {"summary":"Stays between two distances from a target, with a line of fire, and faces it. It backs off into open ground, and never ends.","parameters":{"target":{"required":true,"type":"place"},"min":{"required":false,"type":"number"},"max":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      charge: {"summary":"Fixes a line to a target, winds up, and runs along it. It does an action to the target if they meet, and fails if it hits a wall.","parameters":{"at":{"required":true,"type":"place"},"windup":{"required":false,"type":"time"},"overshoot":{"required":false,"type":"number"},"does":{"required":false},"recover":{"required":false,"type":"time"},"daze":{"required":false,"type":"time"},"speed":{"required":false,"type":"number"}}},
      sidestep: {"summary":"Steps out of the way of a blow, a charge or a missile that it sees coming, until that has passed. It fails when none is.","parameters":{"from":{"required":false,"type":"kind"},"foresight":{"required":false,"type":"time"},"speed":{"required":false,"type":"number"}}},
      leash: {"summary":"Once it is further than a radius from home, goes all the way back. Until then it fails, so put it first in a priority.","parameters":{"radius":{"required":false,"type":"number"},"home":{"required":false,"type":"place"},"within":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      follow: {"summary":"Keeps near a leader, and runs when it is left behind. It waits out of doorways and the leader's way, and never ends.","parameters":{"leader":{"required":true,"type":"thing"},"distance":{"required":false,"type":"number"},"warp":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      chooseTarget: {"summary":"Makes `target` the known enemy that is the greatest threat: by the damage that it has done, its nearness, and being in sight. With none, it clears `target` and fails.","parameters":{"among":{"required":false,"type":"kind"},"damage":{"required":false,"type":"number"},"nearness":{"required":false,"type":"number"},"sight":{"required":false,"type":"number"},"inertia":{"required":false,"type":"number"}}},
    },
    conditions: {
      enemy: {"takes":[],"gives":"thing"},
      enemies: {"takes":["number"],"optional":1,"gives":"number"},
      isEnemy: {"takes":["thing"],"gives":"boolean"},
      ally: {"takes":[],"gives":"thing"},
      allies: {"takes":["number"],"optional":1,"gives":"number"},
      attacker: {"takes":[],"gives":"thing"},
      hitFrom: {"takes":[],"gives":"place"},
      sinceHit: {"takes":[],"gives":"number"},
      threatOf: {"takes":["thing"],"gives":"number"},
      isStunned: {"takes":["thing"],"gives":"boolean"},
      phaseOf: {"takes":["thing"],"gives":"text"},
      incoming: {"takes":["kind"],"optional":1,"gives":"thing"},
      aimAt: {"takes":["thing","number"],"gives":"place"},
      clearShot: {"takes":["place"],"gives":"boolean"},
    },
  },
  reservations: {
    name: "gumption.reservations",
    fields: {
      kind: ["capacity","slots","queue"],
    },
    words: {
      use: {"summary":"Goes to a thing, which is `target` unless given, and does an action with it. It stands where its claim says.","parameters":{"action":{"required":true,"type":"action"},"target":{"required":false,"type":"thing"},"tool":{"required":false,"type":"thing"},"speed":{"required":false,"type":"number"}}},
    },
    wrappers: {
      claim: {"summary":"Beside `do`: reserves the nearest known thing of a kind that has room, as `target`, while that runs.","parameters":{"what":{"required":true,"type":"kind"},"where":{"required":false,"type":"boolean"},"take":{"required":false,"type":"data"},"put":{"required":false,"type":"data"},"all":{"required":false,"type":"boolean"},"wait":{"required":false,"type":"time"}}},
    },
  },
  schedules: {
    name: "gumption.schedules",
    fields: {
      scenario: ["clock"],
    },
    words: {
      schedule: {"summary":"Does the first entry whose hours have come and that does not fail. A pressing motive comes before them all.","parameters":{"entries":{"required":true,"type":"data"}}},
    },
  },
  jobs: {
    name: "gumption.jobs",
    fields: {
      scenario: ["jobs"],
    },
    words: {
      work: {"summary":"Takes the best job on the board, and does it. It fails when there is none for it.","parameters":{}},
    },
    conditions: {
      jobTarget: {"takes":[],"gives":"thing"},
    },
  },
  planning: {
    name: "planning",
    fields: {
      scenario: ["tasks"],
      kind: ["motives"],
    },
    words: {
      achieve: {"summary":"Plans how to make something true, and does it. Knowing no way, it explores; then it fails, with the reason.","parameters":{"goal":{"required":true},"mode":{"required":false},"explore":{"required":false,"type":"boolean"},"consider":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      satisfy: {"summary":"Sees to the most pressing of its motives. It fails when none needs it.","parameters":{"consider":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      task: {"summary":"Breaks one of the scenario's tasks down by its methods, and does the steps. When one fails, or a method's condition no longer holds, it breaks it down afresh.","parameters":{"name":{"required":true},"target":{"required":false,"type":"thing"},"speed":{"required":false,"type":"number"}}},
    },
    attributes: {
      gaveUp: {"default":false},
    },
  },
  society: {
    name: "society",
    fields: {
      scenario: ["society","language","grammar","lines","nouns","verbs","states"],
    },
    words: {
      obey: {"summary":"Carries out the request or order that it has accepted. It fails when it has none.","parameters":{"speed":{"required":false,"type":"number"}}},
      gossip: {"summary":"Goes to someone in sight whom it does not dislike, and passes on some fresh news. It fails when it has none for anyone.","parameters":{"within":{"required":false,"type":"number"},"speed":{"required":false,"type":"number"}}},
      say: {"summary":"Says the most specific line of a key that fits, at once. It fails when none does.","parameters":{"line":{"required":true},"to":{"required":false,"type":"thing"}}},
    },
  },
} satisfies Record<string, Outline>;
