// The public names of "gai-lab-gump/game". tsc writes types/game.d.ts, which also has private types.

export type { Description, Episode } from "./types/game.js";
export { serve } from "./types/game.js";
