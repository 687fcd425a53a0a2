import { Entry } from './entry.ts';

export class XmlElement extends Entry {
  tag = '';
  content = '';
  readonly children: XmlElement[] = [];

  /** The elements at the end of a path of tags. */
  all(...path: string[]): XmlElement[] {
    return path.reduce<XmlElement[]>(
      (parents, tag) => parents.flatMap((parent) => parent.children.filter((child) => child.tag === tag)),
      [this],
    );
  }
}

export function isXml(text: string): boolean {
  return /^\s*</.test(text);
}
