// Whole frames of standard agents, as in ../frames.go.

import { serve } from "./serve.js";
import { columns, tickAll } from "./standard.js";

await serve(tickAll, columns);
