export const SCENARIO = `version: 1
hz: 10
level: { file: a.txt, spawn: { '@': elf, k: key, G: goal }, costs: { water: 3 } }
player: elf
won: touches(elf, goal) and count(key) == 0
place: { cat: { count: 2, steps: [1, 4], route: { points: 2 } } }
deal: { hunger: { to: elf, between: [0, 9] } }
expect: [{ never: 'elf.hunger > 100' }]
blackboard: { post: { type: place } }
attributes:
  hunger: { min: 0, max: 100, drift: 2 }
  mood: { values: [calm, cross] }
actions:
  eat: { target: key, reach: touch, duration: 0.2s, verify: [{ that: hunger > 1, else: Full. }], effects: { hunger: 0 }, removes: target }
trees:
  hunt: { when: sees($prey), cooldown: 1s, do: { chase: $prey } }
things: { tom: { kind: cat, at: [1, 1], name: Tom }, kit: { kind: cat, at: [2, 1] } }
society: { parents: { kit: tom }, factions: { cats: { ranks: [top, low], members: { tom: top, kit: low } } } }
kinds:
  key: &small { size: 0.4 }
  goal: *small
  elf:
    can: [eat]
    attributes: { hunger: 3, mood: calm }
    motives: { fed: hunger < 9 }
    brain: { priority: [satisfy, { achieve: 'count(key) == 0' }, { goTo: goal }] }
  cat:
    solid: true
    sight: { range: 4, angle: 90, forget: 2s }
    body: { flinch: { priority: 2, do: { wait: 0.3s } } }
    brain:
      machine:
        states:
          NAP: { steps: [{ set: { post: self } }, { ask: flinch }, { takeCover: elf }] }
          PLAY: { utility: { options: { run: { score: [{ of: distance(elf), range: [0, 9], curve: square }], do: { subtree: hunt, with: { prey: elf } } }, patrol: { weight: 0.1 } } } }
        transitions: [{ from: NAP, to: PLAY, after: 0.5s }, { from: any, to: NAP, when: 'liking(tom) > 90 ? true : chance(0.1)' }]
`;
export const LEVEL = '@..=k\n...~.\n#...G\n';

export const DOMAIN = `(define (domain shop) (:requirements :strips :typing :negative-preconditions :equality :action-costs)
  (:types town - place place) (:constants home - town)
  (:predicates (at ?p - place) (road ?a ?b - place) (tired)) (:functions (total-cost) (toll ?a - place))
  ; the only action
  (:action go :parameters (?a ?b - place) :precondition (and (at ?a) (road ?a ?b) (not (tired)) (not (= ?a ?b)))
    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (toll ?b)))))
`;
export const PROBLEM = `(define (problem trip) (:domain shop) (:objects mill port - town)
  (:init (at home) (road home mill) (road mill port) (= (toll mill) 2) (= (toll port) 3) (= (total-cost) 0))
  (:goal (and (at port))) (:metric minimize (total-cost)))
`;

export const TREES = {
  'a.mdsl':
    'root [rest] { wait [10, 20] }\nroot { selector while(Awake) { sequence { condition [Sees, "foe", 2] repeat [2] { action [Hit] entry(Draw) } } lotto [1,2] { branch [rest] flip { action [Run] } } } }\n',
  'a.xml': `<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main"><Fallback><Sequence _skipIf="n > 2"><Script code="n := 1 + 2; m := 'a'"/><Repeat num_cycles="2"><Action ID="Hit" who="{m}"/></Repeat></Sequence><SubTree ID="Rest" t="5"/></Fallback></BehaviorTree>
  <BehaviorTree ID="Rest"><Parallel success_count="1"><Sleep msec="{t}"/><Timeout msec="9"><Run/></Timeout></Parallel></BehaviorTree>
</root>
`,
  'old.xml': `<root main_tree_to_execute="Main">
  <BehaviorTree ID="Main"><SequenceStar><SetBlackboard output_key="goal" value="2"/><SubTree ID="Rest" t="goal"/><SubTreePlus ID="Rest" __autoremap="1"/><Rest/></SequenceStar></BehaviorTree>
  <BehaviorTree ID="Rest"><Parallel success_threshold="1"><BlackboardCheckInt value_A="{t}" value_B="2" return_on_mismatch="FAILURE"><Repeat num_cycles="2"><Hit/></Repeat></BlackboardCheckInt></Parallel></BehaviorTree>
</root>
`,
  'a.b3': `${JSON.stringify(
    {
      title: 'guard',
      root: 'a',
      nodes: {
        a: { id: 'a', name: 'MemSequence', children: ['b', 'c'] },
        b: { id: 'b', name: 'Repeater', properties: { maxLoop: 2 }, child: 'd' },
        c: { id: 'c', name: 'Wait', properties: { milliseconds: '$:rest()' } },
        d: { id: 'd', name: 'Hit' },
      },
      custom_nodes: [{ name: 'Hit', category: 'action' }],
    },
    null,
    1,
  )}\n`,
};

export const INPUTS = '{"tick":1,"keys":["right"]}\n{"tick":4,"keys":["down","left"]}\n';
