/** Keeps Material from fetching Mermaid from a third party. */

/** Shows each diagram as its source, unless the project has brought Mermaid itself. */
export function keepDiagramsLocal() {
  if (typeof globalThis.mermaid?.render === "function") return;
  for (const diagram of document.querySelectorAll(".mermaid")) diagram.classList.remove("mermaid");
}
