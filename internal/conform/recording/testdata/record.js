/** Records each game of a file, as 0.gairec and so on: `node record.js GAMES`. */

import { readFileSync, writeFileSync } from "node:fs";
import { play } from "./game.js";

for (const [index, game] of JSON.parse(readFileSync(process.argv[2], "utf8")).entries()) {
  try {
    writeFileSync(`${index}.gairec`, Buffer.concat(play(game)));
  } catch (error) {
    console.error(`game ${index}: ${error}`); // A mistake may stop a game, which then leaves no file.
  }
}
