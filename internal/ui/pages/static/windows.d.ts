// What the checked scripts use of windows.js, which is not checked itself.
export function crowdedOut(): boolean;
export function takeTurn(): void;
export function giveUpTurn(): void;
export function whenCrowdingChanges(react: () => void): void;
