import type { Mind } from '../../mind.ts';
import type { Args, TreeNode } from '../../tree.ts';
import { type Flow, flowNode, type Result } from '../flow.ts';
import type { ImportOptions, SourceNode, SourceTree } from '../source.ts';
import { lookUp, marked, suppliedNode } from '../supplied.ts';
import { innerScope, inScope, type Scope, scopeOf } from './blackboard.ts';
import { BUILT_INS } from './built-ins.ts';
import { POSTCONDITIONS, PRECONDITIONS, scripted } from './decorators.ts';
import { Ports } from './ports.ts';
import { constantOf, truthOf } from './values.ts';
import { type OldNode, SHARED, VERSION_3 } from './version3.ts';

/** One use of a tree. */
interface Use {
  scope: Scope;
  /** What its own entries' names start with. */
  prefix: string;
  /** How often it has used each subtree so far. */
  counts: Map<string, number>;
}

/**
 * The runtime has no SKIPPED. A flow that is skipped ends with success, and says so in `skipped` as it returns. Its
 * parent looks there if that child can be skipped at all, so the word passes through nodes such as `invert` untouched.
 */
export class Translator {
  private readonly trees: ReadonlyMap<string, SourceTree>;
  private readonly version3: ReadonlyMap<SourceNode, OldNode>;
  private readonly options: ImportOptions<unknown>;
  private readonly prefixes = new WeakMap<Args, string>();
  private readonly skippable = new Map<SourceNode, boolean>();
  private skipped = false;

  constructor(
    trees: readonly SourceTree[],
    version3: ReadonlyMap<SourceNode, OldNode>,
    options: ImportOptions<unknown>,
  ) {
    this.version3 = version3;
    this.trees = new Map(trees.map((tree) => [tree.name, tree]));
    this.options = options;
  }

  tree({ root }: SourceTree, params: Args): TreeNode {
    return this.node(root, { scope: scopeOf(params), prefix: this.prefixes.get(params) ?? '', counts: new Map() });
  }

  private node(node: SourceNode, use: Use): TreeNode {
    const ports = new Ports(
      { ...node, args: this.version3.get(node)?.ports ?? node.args },
      use.scope,
      this.options.enums,
    );
    const inner = marked(this.bare(node, ports, use), node);
    const asked = Object.keys(PRECONDITIONS).filter((port) => ports.has(port));
    if (asked.length === 0 && !POSTCONDITIONS.some((port) => ports.has(port))) return inner;
    const tests = asked.map((port) => ports.condition(port));
    return { ...this.flow('scripted', scripted(ports, asked), tests, [inner], [this.skipsInside(node)]), at: node.at };
  }

  /** A node without its pre- and post-conditions. */
  private bare(node: SourceNode, ports: Ports, use: Use): TreeNode {
    const { kind, name } = node;
    const children = node.children.map((child) => this.node(child, use));
    const isOld = this.version3.has(node);
    if (isOld && this.isSupplied(node))
      return suppliedNode({ ...node, kind: 'action' }, inScope(node.args, use.scope), children, this.options);
    if (kind !== 'builtIn')
      return suppliedNode(node, kind === 'subtree' ? this.enter(node, use) : ports.args, children, this.options);
    const skips = node.children.map((child) => this.canSkip(child));
    const flow = (own: Flow<Result>, tests: TreeNode[] = []): TreeNode => this.flow(name, own, tests, children, skips);
    return (isOld ? VERSION_3 : BUILT_INS)[name].make({ ports, children, maySkip: skips.includes(true), flow });
  }

  /** Whether the game has a node of its own for a blackboard check, or for a tree that is used by its name alone. */
  private isSupplied(node: SourceNode): boolean {
    const { controls, actions, conditions } = this.options;
    if (node.kind === 'builtIn') return !lookUp(BUILT_INS, node.name) && lookUp(controls, node.name) !== undefined;
    return (
      this.version3.get(node)?.isTreeTag === true &&
      (lookUp(actions, node.name) ?? lookUp(conditions, node.name)) !== undefined
    );
  }

  /** A subtree's parameters: its ports, and the scope that they make. */
  private enter(node: SourceNode, { scope, prefix, counts }: Use): Args {
    const { name } = node;
    const args = this.version3.get(node)?.ports ?? node.args;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const own = `${prefix}${name}${count > 1 ? `#${count}` : ''}/`;
    const sharesAll = truthOf(args._autoremap ?? false);
    const params = inScope(
      args,
      args[SHARED] ? scope : innerScope(args, scope, own, sharesAll, this.version3.has(node) ? String : constantOf),
    );
    this.prefixes.set(params, own);
    return params;
  }

  private flow(name: string, flow: Flow<Result>, tests: TreeNode[], nodes: TreeNode[], skips: boolean[]): TreeNode {
    return flowNode(name, [...tests, ...nodes], ({ children, cell }) => {
      const heeded = children.map((child, index) => {
        const tick = (mind: Mind, dt: number): Result => {
          this.skipped = false;
          const status = child.tick(mind, dt);
          return this.skipped ? 'skipped' : status;
        };
        return skips[index - tests.length] ? { ...child, tick } : child;
      });
      const hooks = flow({ children: heeded, cell });
      return {
        ...hooks,
        tick: (mind, dt) => {
          const result = hooks.tick(mind, dt);
          // Halting can run other flows, so it must be over before this one has its say.
          if (result !== 'running') for (const child of children) child.halt(mind);
          this.skipped = result === 'skipped';
          return result === 'skipped' ? 'success' : result;
        },
      };
    });
  }

  private canSkip(node: SourceNode): boolean {
    const known = this.skippable.get(node);
    const can = known ?? (Boolean(node.args._skipIf || node.args._while) || this.skipsInside(node));
    this.skippable.set(node, can);
    return can;
  }

  private skipsInside({ kind, name, children }: SourceNode): boolean {
    const used = kind === 'subtree' ? this.trees.get(name) : undefined;
    if (used) return this.canSkip(used.root);
    return kind === 'builtIn' && (lookUp(BUILT_INS, name)?.skips ?? children.some((child) => this.canSkip(child)));
  }
}
