import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { defaultHighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { type ReactNode, useEffect, useRef } from 'react';
import { editTexts, useWorkspace } from '../files/workspace.ts';
import { complete } from './completion.ts';
import { showInText, useDesk } from './desk.ts';

function offsetOf({ state: { doc } }: EditorView, at: { line: number; column: number }): number {
  const line = doc.line(Math.min(at.line, doc.lines));
  return Math.min(line.to, line.from + at.column - 1);
}

export function TextPanel(): ReactNode {
  const { texts, main, problems } = useWorkspace();
  const shown = useDesk((desk) => desk.shown);
  const file = shown && texts.has(shown.file) ? shown.file : (main ?? '');
  const text = texts.get(file) ?? '';
  const [holder, editor] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null)];

  useEffect(() => {
    const view = (editor.current = new EditorView({
      parent: holder.current ?? undefined,
      doc: text,
      extensions: [
        ...[lineNumbers(), lintGutter(), highlightActiveLine(), keymap.of(defaultKeymap)],
        /\.(ya?ml|json)$/i.test(file)
          ? [
              yaml(),
              syntaxHighlighting(defaultHighlightStyle),
              autocompletion({ override: [complete] }),
              EditorView.lineWrapping,
            ]
          : [],
        EditorView.contentAttributes.of({ 'aria-label': `The text of ${file}` }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && editTexts(new Map([[file, state.doc.toString()]]), 'typing'),
        ),
      ],
    }));
    return () => view.destroy();
  }, [file]);
  useEffect(() => {
    const [view, now] = [editor.current, useWorkspace.getState().texts.get(file) ?? ''];
    const old = view?.state.doc.toString() ?? now;
    let from = 0;
    while (from < old.length && old[from] === now[from]) from++;
    if (old !== now) view?.dispatch({ changes: { from, to: old.length, insert: now.slice(from) } });
  }, [text]);
  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    const diagnostics = problems
      .filter((one) => one.file === file)
      .map((one) => {
        const from = offsetOf(view, one);
        return {
          from,
          to: Math.max(from, view.state.wordAt(from)?.to ?? from),
          severity: 'error' as const,
          message: one.message,
        };
      });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [problems, file]);
  useEffect(() => {
    const view = editor.current;
    if (!view || shown?.file !== file) return;
    view.dispatch({
      selection: { anchor: offsetOf(view, shown) },
      effects: EditorView.scrollIntoView(offsetOf(view, shown), { y: 'center' }),
    });
  }, [shown]);

  return (
    <div className="sheet fill">
      <select
        aria-label="File"
        value={file}
        onChange={({ target }) => showInText({ file: target.value, line: 1, column: 1 })}
      >
        {[...texts.keys()].map((path) => (
          <option key={path}>{path}</option>
        ))}
      </select>
      <div ref={holder} className="editor" />
    </div>
  );
}
