// Every request of a page, htmx's too, says which campaign the page was made for. The server lets it reach no other.
const plainFetch = fetch;

window.fetch = (address, options = {}) => {
  const headers = new Headers(options.headers);
  headers.set("Recoup-Edition", document.body.dataset.edition);
  return plainFetch(address, { ...options, headers });
};
