import { SaxesParser } from 'saxes';
import { inputError } from '../../core/errors.ts';
import { checkNesting } from '../limits.ts';
import { createLocator } from './locator.ts';
import { XmlElement } from './xml-element.ts';

/** Reads a document's root element. Only XML's own five entities are known. */
export function parseXml(text: string, file: string): XmlElement {
  const locate = createLocator(text, file);
  // Blank lines before the declaration are common in files that were pasted, though XML forbids them.
  const body = text.trimStart();
  const skipped = text.length - body.length;
  const parser = new SaxesParser({ position: false });
  const offset = (): number => skipped + parser.position - 1;
  const open = [new XmlElement(locate(0))];
  const addContent = (content: string): void => void (open[open.length - 1].content += content);

  parser.on('error', (error) => {
    throw inputError(locate(offset()), `this is not valid XML: ${error.message.replace(/\.?$/, '.')}`);
  });
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) {
      throw inputError(locate(offset()), 'XML entities are not read. Write their text in place.');
    }
  });
  parser.on('opentag', ({ name, attributes }) => {
    const element = new XmlElement(locate(text.lastIndexOf('<', offset())));
    checkNesting(open.length, element.at);
    element.tag = name;
    for (const key in attributes) element.values.set(key, attributes[key]);
    open[open.length - 1].children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => void open.pop());
  parser.on('text', addContent);
  parser.on('cdata', addContent);
  parser.write(body).close();
  return open[0].children[0];
}
