// Every request of a page, htmx's too, says which campaign the page was made for. The server lets it reach no other.
const plainFetch = fetch;

window.fetch = (address, options = {}) => {
  const headers = new Headers(options.headers);
  headers.set("Recoup-Campaign", document.body.dataset.campaign);
  return plainFetch(address, { ...options, headers });
};
