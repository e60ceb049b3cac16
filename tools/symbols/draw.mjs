// Pre-draws the parts of the APP-6 symbols as SVG path data, centered on (100, 100):
//
//     cd tools/symbols && npm install --no-package-lock && node draw.mjs

import { writeFileSync } from "node:fs";
import ms from "milsymbol";

const OUTPUT = new URL("../../wargame/cartography/overlays/symbols/app6.json", import.meta.url);

// Fields of the APP-6D symbol code. Blue takes the friendly frame and Red the hostile one.
const IDENTITIES = { blue: "03", red: "06" };
const ENTITIES = {
  armor: "120500",
  mechanized: "121102",
  infantry: "121100",
  cavalry: "120501",
  horse: "121300",
  artillery: "130300",
  engineer: "140700",
};
const ECHELONS = { battalion: 16, regiment: 17, brigade: 18, division: 21, corps: 22, army: 23 };

function paths(identity, { headquarters = 0, echelon = "00", entity = "000000" }) {
  const code = `10${identity}100${headquarters}${echelon}${entity}0000`;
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
    headquarters: besidesFrame({ headquarters: 2 }),
    ...mapValues(ECHELONS, (echelon) => besidesFrame({ echelon })),
  };
});

writeFileSync(OUTPUT, `${JSON.stringify(parts, null, 2)}\n`);
