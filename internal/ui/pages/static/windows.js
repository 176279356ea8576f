// A browser allows six connections to one host, and a stream keeps one. So the windows of one browser tell each other when
// they start and stop listening, and only the latest few keep a stream: the rest leave room for commands.
const streams = 3;
const channel = new BroadcastChannel("recoup-streams");
const self = crypto.getRandomValues(new Uint32Array(2)).join("-");
const later = new Set();
let since;

export const crowdedOut = () => later.size >= streams;

export function takeTurn() {
  later.clear();
  since = Date.now();
  channel.postMessage({ window: self, since });
}

export function giveUpTurn() {
  channel.postMessage({ window: self });
}

// whenCrowdingChanges calls back when crowdedOut gives another answer.
export function whenCrowdingChanges(react) {
  channel.onmessage = ({ data }) => {
    const before = crowdedOut();
    if (data.since > since || (data.since === since && data.window > self)) later.add(data.window);
    else later.delete(data.window);
    if (crowdedOut() !== before) react();
  };
}
