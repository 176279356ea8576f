// bar.js is imported only for what it does to the page, and is not checked.
export {};
