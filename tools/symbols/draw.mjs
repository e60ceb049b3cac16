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
