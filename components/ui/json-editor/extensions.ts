import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import {
  bracketMatching,
  foldGutter,
  foldKeymap,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--color-syntax-key)" },
  { tag: tags.string, color: "var(--color-syntax-string)" },
  { tag: tags.number, color: "var(--color-syntax-number)" },
  { tag: [tags.bool, tags.null], color: "var(--color-syntax-keyword)" },
  { tag: tags.punctuation, color: "var(--color-muted)" },
]);

const control = { background: "var(--color-surface)", border: "1px solid var(--color-line-strong)" };

const theme = EditorView.theme({
  "&": { height: "100%", background: "var(--color-surface)", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", fontVariantLigatures: "none", lineHeight: "20px" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--color-ink)" },
  ".cm-gutters": { background: "var(--color-surface)", color: "var(--color-faint)", border: "none" },
  ".cm-activeLine": { background: "transparent" },
  "&.cm-focused .cm-activeLine": { background: "var(--color-hover)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--color-accent-soft)" },
  ".cm-lint-marker": { width: "10px", height: "10px", marginTop: "2px" },
  ".cm-foldPlaceholder, .cm-textfield, .cm-button": { ...control, borderRadius: "4px", color: "inherit" },
  ".cm-panels": { background: "var(--color-sunken)", color: "inherit", borderColor: "var(--color-line)" },
  ".cm-searchMatch": { background: "var(--color-warning-soft)" },
  ".cm-tooltip": { ...control, maxWidth: "32rem", borderRadius: "6px", overflow: "hidden" },
});

/** Tab is left alone, so that the keyboard can leave the editor. */
export function jsonExtensions(label: string, hasOwnUndo: boolean): Extension {
  return [
    json(),
    lintGutter(),
    lineNumbers(),
    foldGutter(),
    highlightActiveLine(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    syntaxHighlighting(highlighting),
    theme,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...foldKeymap, ...lintKeymap]),
    hasOwnUndo ? [history(), keymap.of(historyKeymap)] : [],
  ];
}
