import { ImageOff } from "lucide-react";
import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

const FOLLOWABLE = /^(https?:\/\/|mailto:)/i;

/** A hook may come from anyone, so its text loads nothing and runs nothing. Raw HTML is shown as text. */
const INERT: Components = {
  a: ({ href = "", children }) =>
    FOLLOWABLE.test(href) ? (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  img: ({ alt, src }) => (
    <span className="rounded-md border border-dashed px-1.5 py-0.5 text-xs text-muted">
      <ImageOff size={12} className="mr-1 inline" />
      Image not loaded: {alt} {typeof src === "string" && <code>{src}</code>}
    </span>
  ),
  input: ({ checked }) => (
    <span role="img" aria-label={checked ? "Done" : "Not done"}>
      {checked ? "☑" : "☐"}
    </span>
  ),
  table: ({ children }) => (
    <div tabIndex={0} className="overflow-x-auto">
      <table>{children}</table>
    </div>
  ),
  // The document's headings rank below the page's own.
  h1: "h3",
  h2: "h4",
  h3: "h5",
  h4: "h6",
  h5: "h6",
};

export const Markdown = memo(function Markdown({ children }: { children: string }) {
  if (children.trim() === "") {
    return (
      <p className="p-4 text-muted">
        There is no text below the frontmatter. Choose Raw to see the whole file.
      </p>
    );
  }
  return (
    <div className="markdown p-4 md:p-5">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={INERT}>
        {children}
      </ReactMarkdown>
    </div>
  );
});
