// The dialog that gives a link or a copy of the page, and opens a link.

import { byId, download } from "./dom.js";
import { encoded } from "./link.js";

const MARK = document.querySelector('meta[name="statewalk-opens-on"]');
// The page as it came, before the scripts have changed it.
const SOURCE = `<!doctype html>\n${document.documentElement.outerHTML}`;
const isOnDisk = location.protocol === "file:";

// The link on which a saved copy of the page opens.
export const ownLink = MARK.content;

// A path on this disk is of no use to others, and would tell them the names of its folders.
const pageAddress = () => (isOnDisk ? byId("address").value.trim() || "playground.html" : location.href).split("#")[0];

export function offerSharing(currentSetup, openLink) {
  const [dialog, field] = [byId("sharing"), byId("link")];
  let ending = null;
  const showLink = () => ending && (field.value = pageAddress() + ending);
  byId("from-disk").hidden = !isOnDisk;
  byId("address").addEventListener("input", showLink);
  byId("share").addEventListener("click", async () => {
    ending = null;
    await encoded(currentSetup()).then((text) => (ending = `#${text}`), (error) => (field.value = error.message));
    showLink();
    byId("copy").disabled = byId("save-copy").disabled = !ending;
    byId("copy").textContent = "Copy link";
    dialog.showModal();
    field.select();
  });
  byId("copy").addEventListener("click", async () => {
    // Where the clipboard is not allowed, the reader can copy the selection.
    field.select();
    const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    byId("copy").textContent = isCopied ? "Copied" : "Selected: copy it now";
  });
  byId("save-copy").addEventListener("click", () => download("playground.html", SOURCE.replace(MARK.outerHTML, `<meta name="${MARK.name}" content="${ending}">`)));
  const open = () => {
    dialog.close();
    openLink(byId("pasted").value);
    byId("pasted").value = "";
  };
  byId("open-link").addEventListener("click", open);
  byId("pasted").addEventListener("keyup", ({ key }) => key === "Enter" && open());
  byId("close").addEventListener("click", () => dialog.close());
}
