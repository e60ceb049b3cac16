// Pre-draws the parts of the APP-6 symbols as SVG path data, centered on (100, 100):
//
//     cd tools/symbols && npm install --no-package-lock && node draw.mjs

import { writeFileSync } from "node:fs";
import ms from "milsymbol";

const OUTPUT = new URL("../../wargame/cartography/overlays/symbols/app6.json", import.meta.url);

// Fields of the APP-6D symbol code. Blue takes the friendly frame and Red the hostile one.
const IDENTITIES = { blue: "03", red: "06" };
const ENTITIES = {
  infantry: "121100",
  armor: "120500",
  reconnaissance: "121300",
  artillery: "130300",
  engineer: "140700",
  anti_tank: "120400",
  air_defense: "130100",
  aviation: "120600",
};
// These go on top of another part, and fit both frames.
const OWN = {
  motorized: "M100,50 V150",
  airborne: "M72,142 q14,-26 28,0 q14,-26 28,0",
  mountain: "M86,146 l14,-24 14,24 z",
  amphibious: "M46,100 q9,-24 18,0 t18,0 t18,0 t18,0 t18,0 t18,0",
  // These stand alone.
  aircraft: "M100,58 l7,12 v18 l38,18 v10 l-38,-8 v18 l13,10 v6 l-20,-5 -20,5 v-6 l13,-10 v-18 l-38,8 v-10 l38,-18 v-18 z",
  ship: "M52,102 h26 v-13 h14 v-18 h10 v18 h16 v13 h32 l-20,22 h-64 z",
  submarine: "M54,107 q6,-10 34,-10 v-18 h20 v18 q34,0 38,10 q-4,11 -46,11 t-46,-11 z",
  carrier: "M50,97 h62 v-19 h14 v19 h24 l-20,24 h-60 z",
  transport: "M54,104 h92 l-18,20 h-58 z M72,84 h20 v11 h-20 z M106,84 h20 v11 h-20 z",
};

function paths(identity, { headquarters = 0, entity = "000000" }) {
  const code = `10${identity}100${headquarters}00${entity}0000`;
  const svg = new ms.Symbol(code, { hqStaffLength: 12 }).asSVG();
  const shapes = svg.matchAll(/ d="([^"]+)"|<circle cx="(\d+)" cy="(\d+)" r="(\d+)"/g);
  return [...shapes].map(([, data, x, y, r]) => data?.replace(/\s+/g, " ").trim() ?? disc(x, y, r));
}

const disc = (x, y, r) => `M${x - r},${y} a${r},${r} 0 1 0 ${2 * r},0 a${r},${r} 0 1 0 ${-2 * r},0 Z`;

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const parts = mapValues(IDENTITIES, (identity) => {
  const besidesFrame = (fields) => paths(identity, fields).slice(1).join(" ");
  return {
    frame: paths(identity, {})[0],
    ...mapValues(ENTITIES, (entity) => besidesFrame({ entity })),
    staff: besidesFrame({ headquarters: 2 }),
    ...OWN,
  };
});

writeFileSync(OUTPUT, `${JSON.stringify(parts, null, 2)}\n`);
