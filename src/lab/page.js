// In a notebook the page is the text of a frame, with no address to keep its place in.
const hasAddress = location.protocol !== "about:";
