import { autocompletion } from "@codemirror/autocomplete";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent, useImperativeHandle, useLayoutEffect, useRef } from "react";
import type { CodeEditorProps } from "./code-editor";
import { BASICS, LANGUAGES } from "./extensions";

const fromProps = Annotation.define<true>();
const settings = new Compartment();

const lineAt = (doc: Text, line: number) => doc.line(Math.min(Math.max(line, 1), doc.lines));

/** Only the part that differs, so that the cursor and the scroll position stay. */
function changeBetween(old: string, next: string) {
  const shorter = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === next[start]) start++;
  while (end < shorter - start && old.at(-1 - end) === next.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: next.slice(start, next.length - end) };
}

export function CodeMirror(props: CodeEditorProps) {
  const { language, value, label, diagnostics, complete, readOnly = false, ref } = props;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const report = useEffectEvent((text: string) => props.onChange?.(text));
  const firstText = useEffectEvent(() => value);

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: firstText(),
      extensions: [
        BASICS,
        settings.of([]),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((it) => it.annotation(fromProps)))
            report(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    editor.current?.dispatch({
      effects: settings.reconfigure([
        LANGUAGES[language],
        autocompletion({ icons: false }),
        complete ? EditorState.languageData.of(() => [{ autocomplete: complete }]) : [],
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      ]),
    });
  }, [language, label, complete, readOnly]);

  // A passive effect could run after the next key, and would take that key back.
  useLayoutEffect(() => {
    const old = editor.current?.state.doc.toString() ?? value;
    if (old !== value)
      editor.current?.dispatch({ changes: changeBetween(old, value), annotations: fromProps.of(true) });
  }, [value]);

  // Marks follow the text as it is edited, so they are placed again only when they differ.
  const marks = JSON.stringify(diagnostics ?? []);
  const placeMarks = useEffectEvent((view: EditorView) => {
    const placed = (diagnostics ?? []).map(({ line, severity, message }) => {
      const { from, to, text } = lineAt(view.state.doc, line);
      return { from: from + Math.max(text.search(/\S/), 0), to, severity, message };
    });
    view.dispatch(setDiagnostics(view.state, placed));
  });
  useEffect(() => {
    if (editor.current) placeMarks(editor.current);
  }, [marks]);

  useImperativeHandle(ref, () => ({
    goToLine(line) {
      const view = editor.current;
      if (!view) return;
      const { from } = lineAt(view.state.doc, line);
      view.dispatch({
        selection: { anchor: from },
        effects: EditorView.scrollIntoView(from, { y: "center" }),
      });
      view.focus();
    },
  }));

  return <div ref={parent} className="flex min-h-0 flex-1 flex-col" />;
}
