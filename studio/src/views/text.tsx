import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { type ReactNode, useEffect, useRef } from 'react';
import { differences } from '../files/differences.ts';
import { editTexts, read, useWorkspace } from '../files/workspace.ts';
import { COLOURS } from './code-colours.ts';
import { complete } from './completion.ts';
import { moveCaret, useCarets } from './desk.ts';

function offsetOf({ state: { doc } }: EditorView, at: { line: number; column: number }): number {
  const line = doc.line(Math.min(at.line, doc.lines));
  return Math.min(line.to, line.from + at.column - 1);
}

export function TextPanel(): ReactNode {
  const { texts, main, problems } = useWorkspace();
  const shown = useCarets((carets) => carets[main ?? '']);
  const file = shown && texts.has(shown.file) ? shown.file : (main ?? '');
  const [holder, editor] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null)];

  useEffect(() => {
    const view = (editor.current = new EditorView({
      parent: holder.current ?? undefined,
      doc: useWorkspace.getState().texts.get(file),
      extensions: [
        ...[lineNumbers(), lintGutter(), highlightActiveLine(), keymap.of(defaultKeymap)],
        /\.(ya?ml|json)$/i.test(file)
          ? [yaml(), syntaxHighlighting(COLOURS), autocompletion({ override: [complete] }), EditorView.lineWrapping]
          : [],
        EditorView.contentAttributes.of({ 'aria-label': `The text of ${file}` }),
        EditorView.updateListener.of(({ docChanged, selectionSet, state: { doc, selection } }) => {
          if (docChanged) editTexts(new Map([[file, doc.toString()]]), 'typing');
          const { number, from } = doc.lineAt(selection.main.head);
          if (docChanged || selectionSet) moveCaret({ file, line: number, column: selection.main.head - from + 1 });
        }),
      ],
    }));
    // At once, and only where it differs, so that no key lands in an old text and the caret stays where it is.
    const stop = useWorkspace.subscribe((now, old) => {
      const next = now.texts.get(file);
      if (next === undefined || next === old.texts.get(file) || next === view.state.doc.toString()) return;
      view.dispatch({ changes: differences(view.state.doc.toString(), next) });
    });
    return () => (stop(), view.destroy());
  }, [file]);
  // A use of a name may be in another scenario of the folder.
  useEffect(() => void (shown && read(shown.file).catch(() => undefined)), [shown?.file]);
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
    if (!view || shown?.file !== file || offsetOf(view, shown) === view.state.selection.main.head) return;
    view.dispatch({
      selection: { anchor: offsetOf(view, shown) },
      effects: EditorView.scrollIntoView(offsetOf(view, shown), { y: 'center' }),
    });
  }, [shown, file]);

  return (
    <div className="sheet fill">
      <select
        aria-label="File"
        value={file}
        onChange={({ target }) => moveCaret({ file: target.value, line: 1, column: 1 })}
      >
        {[...texts.keys()].map((path) => (
          <option key={path}>{path}</option>
        ))}
      </select>
      <div ref={holder} className="editor" />
    </div>
  );
}
