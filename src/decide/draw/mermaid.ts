import type { Brain } from '../brain.ts';
import { type Diagram, type DiagramNode, diagramOf, LIT } from './diagram.ts';

const BRACKETS: Record<DiagramNode['role'], [string, string]> = {
  choice: ['[', ']'],
  condition: ['{{', '}}'],
  action: ['(', ')'],
  state: ['([', '])'],
};

/** Whatever could be markup or a directive is written as a character's number. */
function quoted(text: string): string {
  return `"${text.replace(/[^\p{L}\p{N} (),.+=×-]/gu, (character) => `#${character.codePointAt(0)};`) || ' '}"`;
}

/** A brain as a Mermaid flowchart. */
export function drawMermaid<Agent>(brain: Brain<Agent>): string {
  return mermaidOf(diagramOf(brain));
}

/** `lit` holds the ids of the nodes that are to stand out. */
export function mermaidOf({ nodes, edges }: Diagram, lit: readonly string[] = []): string {
  const names = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const lines = [
    ...nodes.map(({ id, text, role }) => `${names.get(id)}${BRACKETS[role].join(quoted(text))}`),
    ...edges.map(({ from, to, text, isTransition }) =>
      [names.get(from), (isTransition ? '==>' : '-->') + (text && `|${quoted(text)}|`), names.get(to)].join(' '),
    ),
    ...lit.map((id) => `style ${names.get(id)} stroke:${LIT},stroke-width:4px`),
  ];
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
